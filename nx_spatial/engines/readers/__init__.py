"""What the readers of graph files share."""
