"""Graphs to arrays and back."""
