"""Boompje's speed, each figure beside a baseline from the same run: `python -m benchmarks.speed`."""
