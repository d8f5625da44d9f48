"""Rankings of nodes by their links."""
