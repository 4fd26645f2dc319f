"""The lab's two texts, both written for this course, and the helpers that answers may use."""

import string
from importlib.resources import files

# What Keras's Tokenizer dropped: the apostrophe stays, so that "didn't" is one word.
PUNCTUATION = string.punctuation.replace("'", "")


def read_story() -> str:
    """The text that the lab's tokenizers learn from."""
    return _read("story.txt")


def read_sequel() -> str:
    """A shorter text, kept back to show how they cope with words that they have not met."""
    return _read("sequel.txt")


def byte_tokens(text: str) -> list[bytes]:
    """One token for each byte of the text in UTF-8: "ok" gives [b"o", b"k"]."""
    return [bytes([number]) for number in text.encode("utf-8")]


def _read(name: str) -> str:
    return files("wordlabs.labs.tokenization").joinpath(name).read_text(encoding="utf-8")
