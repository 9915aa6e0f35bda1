"""Measurements of speed. Each is a script: `python -m tests.benchmarks.dice`."""
