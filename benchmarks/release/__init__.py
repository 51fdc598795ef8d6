"""Adapters for release 1.0, the baseline of the side-by-side comparison."""
