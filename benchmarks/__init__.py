"""Speed and quality beside the peers. See docs/benchmarks.md."""
