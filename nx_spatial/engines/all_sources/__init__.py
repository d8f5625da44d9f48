"""Distances from every node: their totals, their matrix and their extremes."""
