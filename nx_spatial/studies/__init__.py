"""Ensembles, comparisons with null models, and fits."""
