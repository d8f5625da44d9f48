"""Kernels for matchings and tours."""
