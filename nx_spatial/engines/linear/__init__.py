"""Linear algebra on graphs: Laplacians and power iterations."""
