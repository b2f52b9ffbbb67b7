"""Made-up wikis, for the demo and for benchmarks."""
