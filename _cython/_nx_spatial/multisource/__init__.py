"""Kernels that search from many sources at once."""

from _nx_spatial import add_variant

add_variant(__path__)
