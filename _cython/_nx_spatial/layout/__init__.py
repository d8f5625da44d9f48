"""Kernels for force-directed layouts."""

from _nx_spatial import add_variant

add_variant(__path__)
