"""Layout and plots."""
