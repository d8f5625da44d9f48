"""Kernels that build and search a customizable contraction hierarchy."""

from _nx_spatial import add_variant

add_variant(__path__)
