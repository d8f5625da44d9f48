"""Kernels that add up distances, and the use of shortest paths, across small separators."""

from _nx_spatial import add_variant

add_variant(__path__)
