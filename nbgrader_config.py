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

# Deadlines, and what lateness costs (docs/term.md). For example:
# c.Deadlines.timezone = "America/New_York"
# c.Deadlines.due = {"03-tf-idf": "2026-09-18 23:59"}
# c.Deadlines.extensions = {"03-tf-idf": {"student07": "2026-09-21 23:59"}}
# c.Deadlines.percent_per_day = 10

# `nbgrader autograde` and formgrader's Autograde button do what `wordlabs grade` does.
# Without this line they run students' code unconfined (docs/confinement.md).
c.Autograde.exporter_class = "autograder.plugins.autograde.ByWordlabs"

# Formgrader shows the marking guides, and the exchange returns feedback on imported work.
c.HTMLExporter.preprocessors = ["autograder.plugins.marking_guide.ShowMarkingGuide"]
c.ExchangeFactory.release_feedback = "autograder.plugins.exchange.ReleaseFeedback"
