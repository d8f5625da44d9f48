"""The accidents of networkx that we copy, each written once."""

# Importing networkx imports `versions` from here. Doing it first means that it never finds that
# module half loaded.
import networkx  # noqa: F401
