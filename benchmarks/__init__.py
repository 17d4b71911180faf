"""Internal. Measures the speed, weight and memory targets: see docs/performance.md."""
