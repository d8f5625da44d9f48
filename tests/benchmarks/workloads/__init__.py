"""Times whole programs with and without the plugin: ``python -m tests.benchmarks.workloads``."""
