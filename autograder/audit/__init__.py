"""Measuring how well the checks tell right from wrong."""
