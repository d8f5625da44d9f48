"""The methods of networkx's graphs and views, and the functions that set attributes."""
