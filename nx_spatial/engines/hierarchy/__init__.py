"""The customizable contraction hierarchy: its order, its weights and its queries."""
