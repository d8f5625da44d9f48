"""Approximation algorithms."""
