"""Speaks to the dispatcher of networkx. Imported inside ``import networkx``: keep it empty."""
