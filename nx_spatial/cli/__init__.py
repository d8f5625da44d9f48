"""The command line, ``python -m nx_spatial``."""
