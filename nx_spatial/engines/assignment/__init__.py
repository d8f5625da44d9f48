"""Trips, and the edges that their shortest routes use."""
