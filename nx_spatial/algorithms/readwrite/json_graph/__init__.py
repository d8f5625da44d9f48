"""Graphs from data in the forms that JSON can hold."""
