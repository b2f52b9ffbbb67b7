"""Each step timed beside its peer or floor. Run with `make bench`; docs/performance.md gives the method."""
