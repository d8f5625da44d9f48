"""networkx's layouts."""
