"""Threads, memory, progress, random seeds and settings."""
