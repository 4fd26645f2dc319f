"""The course's settings, for both wordlabs and nbgrader. docs/settings.md lists them all."""

c = get_config()

c.CourseDirectory.course_id = "wordlabs"

# Draws the hidden cases. Keep it from students.
c.Wordlabs.seed = 0

# Set by `wordlabs vectors use`. It takes effect at the next `wordlabs build`.
c.Wordlabs.vectors = "starter"

# What one submission may use, for example:
# c.Limits.cell_seconds = 30
# c.Limits.memory_megabytes = 2048
