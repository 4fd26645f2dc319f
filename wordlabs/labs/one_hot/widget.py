"""A slider over the number of hash buckets, driven by the student's `collisions`."""

from functools import partial
from html import escape

import ipywidgets

from wordlabs.labs.one_hot.sharing import (
    BUCKET_COUNTS,
    Collisions,
    SharedBuckets,
    by_chance,
    words_sharing,
)
from wordlabs.widgets import live

BUCKETS_LISTED = 5
WORDS_LISTED = 8


def collision_explorer(collisions: Collisions, tokens: list[str]) -> ipywidgets.Widget:
    """Return a widget that shows which of `tokens` collide, and who shares with a typed word."""
    return live(
        partial(describe_collisions, collisions, tokens),
        n_buckets=ipywidgets.SelectionSlider(
            options=[(f"{count:,}", count) for count in BUCKET_COUNTS],
            value=200,
            description="Buckets",
        ),
        word=ipywidgets.Text("lighthouse", description="Your word"),
    )


def describe_collisions(
    collisions: Collisions, tokens: list[str], n_buckets: int, word: str
) -> str:
    """Return the widget's view, as HTML."""
    shared = collisions(tokens, n_buckets)
    n_words, n_sharing = len(set(tokens)), words_sharing(shared)
    return (
        f"<p>With {n_buckets:,} buckets, <b>{n_sharing} of {n_words} words</b> share a bucket.</p>"
        + _bar("measured", n_sharing / n_words)
        + _bar("the formula", by_chance(n_words, n_buckets))
        + _company(collisions, tokens, n_buckets, word.strip())
        + _fullest(shared)
    )


def _bar(label: str, share: float) -> str:
    return (
        f'<div><label><span style="display:inline-block;width:7em">{label}</span>'
        f'<progress value="{share:.3f}" style="width:20em"></progress> {share:.1%}</label></div>'
    )


def _company(collisions: Collisions, tokens: list[str], n_buckets: int, word: str) -> str:
    if not word:
        return "<p>Type a word to see which others it would be mistaken for.</p>"
    for bucket, words in collisions([*tokens, word], n_buckets).items():
        if word in words:
            others = _listed([other for other in words if other != word])
            return f"<p><b>{escape(word)}</b> falls into bucket {bucket}, with: {others}.</p>"
    return f"<p><b>{escape(word)}</b> has a bucket to itself.</p>"


def _fullest(shared: SharedBuckets) -> str:
    fullest = sorted(shared, key=lambda bucket: (-len(shared[bucket]), bucket))[:BUCKETS_LISTED]
    items = "".join(f"<li>bucket {bucket}: {_listed(shared[bucket])}</li>" for bucket in fullest)
    return f"<p>The fullest buckets:</p><ul>{items}</ul>" if items else ""


def _listed(words: list[str]) -> str:
    hidden = len(words) - WORDS_LISTED
    return escape(", ".join(words[:WORDS_LISTED])) + (f" and {hidden} more" if hidden > 0 else "")
