"""How the degrees and attributes of neighbors are related."""
