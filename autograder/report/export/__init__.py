"""Marks on their way out: a plain CSV file, or an LMS's own sheet filled in."""
