"""An LMS's download, placed in submitted/."""
