"""Graphs that are made from other graphs."""
