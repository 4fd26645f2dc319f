"""The one kind of error that is meant for a user's eyes."""


class WordlabsError(Exception):
    """Something that the user can put right. The message names the cause."""
