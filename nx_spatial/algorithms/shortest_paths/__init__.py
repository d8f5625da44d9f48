"""Shortest paths and their lengths."""
