"""Connectivity and cuts."""
