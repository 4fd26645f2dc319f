"""A submission rebuilt from the release, the student's answers and the cells they added."""
