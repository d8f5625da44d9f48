"""Bipartite graphs."""
