"""The openly licensed text behind `starter`, as passages that no window crosses."""

import gzip
import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The Bible would decide what "king" means, and these plays keep their 1623 spelling.
LEFT_OUT = ("bible-", "shakespeare-")

WORD = re.compile(r"[a-z]+")
BLANK_LINE = re.compile(r"\n\s*\n")
INNERMOST_BRACKETS = re.compile(r"\[[^\[\]]*\]")
GCIDE_HEADWORD = re.compile(r"(\S[^\\\n]*) \\")
GCIDE_MARKUP = re.compile(
    r"""\\[^\\]*\\            # syllables
      (?:\s\([^()]*\))?       # and their pronunciation
    | --\ ?[A-Z][^\n]*        # who is being quoted
    | \([A-Z][^()]{0,20}\.\)  # a field, such as (Bot.)
    | \b(?:Syn|Note|Usage):
    | \b(?:[a-z]|adj|adv|imp|pl|pr|vb|Cf|esp|etc)\.""",
    re.VERBOSE,
)
WORDNET_SENSE = re.compile(r"^ {4}(?:[a-z]+ )?\d+: ", re.MULTILINE)
WORDNET_MARKUP = re.compile(r"\[ant:[^\]]*\]|\[syn:")


def gather(dictd: Path, nltk_data: Path) -> dict[str, list[list[str]]]:
    """Each source's passages, as lists of lower-case words."""
    corpora = nltk_data / "corpora"
    sources = {
        "GCIDE": _gcide(_read(dictd, "gcide.dict.dz")),
        "WordNet": _wordnet(_read(dictd, "wn.dict.dz")),
        "FrameNet": _framenet(_read(corpora, "framenet_v17/lu/*.xml")),
        "Gutenberg": _paragraphs(_read(corpora, "gutenberg/*.txt", skip=LEFT_OUT)),
        "MASC": _untagged(_read(corpora, "masc_tagged/*/*.txt")),
        "State of the Union": _lines(_read(corpora, "state_union/*.txt")),
        "Inaugural addresses": _lines(_read(corpora, "inaugural/*.txt")),
        "Film reviews": _lines(_read(corpora, "movie_reviews/*/*.txt")),
        "Review sentences": _lines(_read(corpora, "sentence_polarity/rt-polarity.*")),
        "Plots and quotes": _lines(_read(corpora, "subjectivity/*.5000")),
    }
    return {name: [_words(passage) for passage in passages] for name, passages in sources.items()}


def _words(passage: str) -> list[str]:
    # Interned, so that millions of tokens share a few strings.
    return [sys.intern(word) for word in WORD.findall(passage.lower())]


def _read(folder: Path, pattern: str, skip: tuple[str, ...] = ()) -> Iterator[str]:
    """Finds the files at once, so that a missing source is reported before any is read."""
    paths = sorted(path for path in folder.glob(pattern) if not path.name.startswith(skip))
    if not paths:
        raise FileNotFoundError(f"Nothing matches {folder / pattern}. See docs/starter.md.")
    return map(_text, paths)


def _text(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".dz" else data).decode(errors="ignore")


def _lines(texts: Iterator[str]) -> Iterator[str]:
    return (line for text in texts for line in text.splitlines())


def _paragraphs(texts: Iterator[str]) -> Iterator[str]:
    return (paragraph for text in texts for paragraph in BLANK_LINE.split(text))


def _untagged(texts: Iterator[str]) -> Iterator[str]:
    return (re.sub(r"_\S+", "", line) for line in _lines(texts))


def _framenet(texts: Iterator[str]) -> Iterator[str]:
    """The example sentences, once each: one sentence may illustrate several words."""
    found = (sentence for text in texts for sentence in re.findall(r"<text>(.*)</text>", text))
    yield from map(html.unescape, dict.fromkeys(found))


def _gcide(texts: Iterator[str]) -> Iterator[str]:
    """Definitions and quotations without their markup; a numbered sense gets its headword."""
    headword = ""
    for paragraph in _paragraphs(texts):
        if entry := GCIDE_HEADWORD.match(paragraph):
            headword = entry[1]
        elif re.match(r" +\d+\. ", paragraph):
            paragraph = headword + paragraph
        # Twice, because etymologies hold accents that are themselves written in brackets.
        paragraph = INNERMOST_BRACKETS.sub("", INNERMOST_BRACKETS.sub("", paragraph))
        yield GCIDE_MARKUP.sub(" ", paragraph)


def _wordnet(texts: Iterator[str]) -> Iterator[str]:
    """Each sense as its headword, definition, examples and synonyms."""
    for text in texts:
        for entry in re.split(r"\n(?=\S)", text):
            headword, *senses = WORDNET_SENSE.split(entry)
            yield from (headword + WORDNET_MARKUP.sub(" ", sense) for sense in senses)
