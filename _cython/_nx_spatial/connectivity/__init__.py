"""Kernels for node and edge connectivity."""
