"""Deciding marks, outside the process that ran the student's code."""
