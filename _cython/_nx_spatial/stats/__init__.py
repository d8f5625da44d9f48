"""Kernels for statistical fits."""
