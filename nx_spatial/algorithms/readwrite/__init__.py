"""The readers of graph files."""
