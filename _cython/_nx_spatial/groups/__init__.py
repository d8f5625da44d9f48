"""Kernels for cliques, colorings and other groups of nodes."""
