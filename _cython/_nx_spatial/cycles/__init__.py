"""Kernels for cycles, and for listing paths."""
