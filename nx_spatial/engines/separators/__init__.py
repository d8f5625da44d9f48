"""All-pairs totals and betweenness across small separators, for large road networks."""
