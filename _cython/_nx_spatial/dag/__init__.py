"""Kernels for directed acyclic graphs."""
