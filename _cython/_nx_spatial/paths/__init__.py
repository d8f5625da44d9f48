"""Kernels for shortest paths, in the order in which networkx finds them."""

from _nx_spatial import add_variant

add_variant(__path__)
