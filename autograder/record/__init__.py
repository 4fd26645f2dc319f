"""Results written to nbgrader's gradebook, and marks read back."""
