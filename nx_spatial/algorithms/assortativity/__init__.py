"""How the degrees and attributes of neighbours are related."""
