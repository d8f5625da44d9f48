"""What the community functions share."""
