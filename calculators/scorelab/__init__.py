"""Metrics, calculators and marking that run both in the build and in the browser."""
