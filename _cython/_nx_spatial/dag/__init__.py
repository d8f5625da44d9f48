"""Kernels for directed acyclic graphs and dominators."""
