"""Triangles and squares, around one node or all of them."""
