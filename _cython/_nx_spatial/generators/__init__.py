"""Kernels that draw random graphs, or rewire given ones."""

from _nx_spatial import add_variant

add_variant(__path__)
