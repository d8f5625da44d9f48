"""The forces of a layout, and the ways of following them."""
