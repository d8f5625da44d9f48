"""Kernels for measures of shared neighbors: link prediction, projections and triads."""
