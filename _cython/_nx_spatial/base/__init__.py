"""Types, memory, data structures and vector arithmetic that know nothing of graphs."""
