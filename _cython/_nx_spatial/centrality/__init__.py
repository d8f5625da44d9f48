"""Kernels for centralities: betweenness, local catchments, current flow and power iterations."""

from _nx_spatial import add_variant

add_variant(__path__)
