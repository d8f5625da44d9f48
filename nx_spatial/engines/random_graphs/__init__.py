"""What the graph generators share."""
