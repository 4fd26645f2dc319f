"""Taking work in: from an LMS download to the notebooks in a student's folder."""
