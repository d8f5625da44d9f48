"""Kernels for isomorphism and planarity."""
