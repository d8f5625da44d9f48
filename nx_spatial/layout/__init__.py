"""Layouts that networkx lacks."""
