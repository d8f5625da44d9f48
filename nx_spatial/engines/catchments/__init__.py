"""Searches within a radius of every node."""
