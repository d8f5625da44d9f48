"""Kernels for flows in networks."""
