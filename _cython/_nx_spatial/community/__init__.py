"""Kernels for community detection and for the quality of a partition."""
