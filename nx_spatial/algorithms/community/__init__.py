"""Community detection, and the quality of partitions."""
