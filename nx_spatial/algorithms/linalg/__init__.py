"""Matrices of graphs."""
