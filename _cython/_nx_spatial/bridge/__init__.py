"""The bridge between Python's objects and arrays: it reads and builds networkx's dicts."""
