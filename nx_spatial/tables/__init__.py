"""Graphs to and from the tables of pandas and GeoPandas."""
