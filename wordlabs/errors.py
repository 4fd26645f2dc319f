"""The one kind of error that is meant for a user's eyes."""


class WordlabsError(Exception):
    """Something that the user can put right. The message names the cause."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()
