"""Brandes's dependencies, for every function of the betweenness family."""
