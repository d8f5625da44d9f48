"""Parsers of graph files, which write straight into the dicts of a networkx graph."""
