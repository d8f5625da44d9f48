"""The benchmarks, one module for each topic. Every module here is loaded."""
