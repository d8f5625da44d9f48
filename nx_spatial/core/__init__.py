"""Graphs to arrays and back, threads, settings and the registering decorators."""

# Importing networkx imports `settings` and `versions` from here. Doing it first means that it
# never finds one of them half loaded.
import networkx  # noqa: F401
