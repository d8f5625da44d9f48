"""The functions of networkx, one module for each of its modules."""
