"""Routes and distance matrices."""
