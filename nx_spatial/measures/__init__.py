"""Measures of a graph that networkx lacks."""
