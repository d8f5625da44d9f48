"""The generators of networkx: the same graph for the same seed."""
