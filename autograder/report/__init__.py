"""What goes out: feedback, exports and the class report."""
