"""Kernels for traversals, components, cores, spanning trees, triangles and squares."""

from _nx_spatial import add_variant

add_variant(__path__)
