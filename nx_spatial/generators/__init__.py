"""The spatial network models that networkx lacks."""
