"""The test of whether two graphs are isomorphic."""
