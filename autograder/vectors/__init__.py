"""Getting word vectors into a course: downloading, parsing and choosing them."""
