"""Centrality measures."""
