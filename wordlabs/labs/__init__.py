"""Each lab's data, pictures and widget."""
