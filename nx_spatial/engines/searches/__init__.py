"""Searches from one source, or a few, that read only what they explore."""
