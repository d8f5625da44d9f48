"""Tests of isomorphism."""
