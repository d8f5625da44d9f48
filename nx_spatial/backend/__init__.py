"""The interface to networkx's dispatcher. ``import networkx`` loads it, so keep it light."""

# Importing networkx imports modules from here. Doing it first means that it never finds one of
# them half loaded.
import networkx  # noqa: F401
