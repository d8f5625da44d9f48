"""Distances and paths between chosen places, with a hierarchy or without."""
