"""Times the backend beside networkx and the peers: ``python -m tests.benchmarks --help``."""
