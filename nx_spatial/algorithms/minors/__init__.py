"""Minors and quotients of a graph."""
