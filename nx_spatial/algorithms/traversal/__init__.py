"""Breadth-first and depth-first traversal."""
