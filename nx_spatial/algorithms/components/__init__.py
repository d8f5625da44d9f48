"""Connected, weak, strong and biconnected components."""
