"""Reference solutions for lab 01: from text to tokens, and from tokens to ids."""

import re
import unicodedata
from collections import Counter

import numpy as np

from wordlabs.labs.tokenization.data import PUNCTUATION, byte_tokens


def regex_tokenize(text: str) -> list[str]:
    """Cut a text into lower-case tokens, and return them in order.

    Reading from left to right, the next token is the first of these that fits:

    1. A number: a run of digits. A single full stop or comma between two digits is part of
       it, as in "12.50" and "1,200,000". A letter ends it, so "7am" is two tokens.
    2. A word: a run of word characters (letters of any alphabet, digits and "_"). A single
       apostrophe (') between two of them is part of it, as in "didn't" and "fo'c'sle".
    3. Any other character that is not white space, on its own.

    White space is never part of a token, so an empty or blank text gives [].

    >>> regex_tokenize("It's £3.50, Jo!!")
    ["it's", '£', '3.50', ',', 'jo', '!', '!']
    """
    ### BEGIN SOLUTION
    number = r"\d+(?:[.,]\d+)*"
    word = r"\w+(?:'\w+)*"
    return re.findall(rf"{number}|{word}|\S", text.lower())
    ### END SOLUTION


def ngrams(tokens: list, n: int) -> list[tuple]:
    """Return a list of every run of n neighbouring tokens, each as a tuple, from left to right.

    A run that occurs twice is listed twice. Fewer than n tokens give [].
    Raise ValueError if n is below 1. Leave `tokens` unchanged.

    >>> ngrams(["the", "tide", "turned"], 2)
    [('the', 'tide'), ('tide', 'turned')]
    """
    ### BEGIN SOLUTION
    if n < 1:
        raise ValueError(f"n must be at least 1, not {n}")
    return [tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1)]
    ### END SOLUTION


def bag_of_ngrams(tokens: list[str], n: int) -> dict[tuple, int]:
    """Count the grams of every size from 1 up to and including n. You may assume n >= 1.

    Return a dict (a Counter will do), in any order, from each gram that occurs to its count.
    Every key is a tuple, even for one token. Sizes longer than `tokens` add nothing, and no
    tokens give an empty dict. Leave `tokens` unchanged.

    >>> dict(bag_of_ngrams(["no", "no"], 2))
    {('no',): 2, ('no', 'no'): 1}
    """
    ### BEGIN SOLUTION
    return Counter(gram for size in range(1, n + 1) for gram in ngrams(tokens, size))
    ### END SOLUTION


class Tokenizer:
    """Learns a vocabulary from some texts, then turns any text into a list of ids.

    num_words: None for no limit, or a number from 2 up: sequences hold only the ids below it.
    oov_token: None, or a name such as "<oov>" for the words that have no id to use. You may
        assume that it is not itself a word of any text.

    No method changes its argument.

    >>> tokenizer = Tokenizer()
    >>> tokenizer.fit_on_texts(["Rain, more rain!"])
    >>> tokenizer.word_index
    {'rain': 1, 'more': 2}
    >>> tokenizer.texts_to_sequences(["more rain", "sun"])
    [[2, 1], []]
    """

    def __init__(self, num_words: int | None = None, oov_token: str | None = None) -> None:
        self.num_words = num_words
        self.oov_token = oov_token
        self.word_counts: Counter[str] = Counter()
        self.word_index: dict[str, int] = {}

    def split(self, text: str) -> list[str]:
        """Return the words of one text, in order and in lower case.

        White space separates words, and so does every character in PUNCTUATION, which is
        dropped. All other characters stay. A text without words gives [].
        """
        ### BEGIN SOLUTION
        spaced = "".join(" " if character in PUNCTUATION else character for character in text)
        return spaced.lower().split()
        ### END SOLUTION

    def fit_on_texts(self, texts: list[str]) -> None:
        """Count the words of the texts, and rebuild `self.word_index`, a dict from word to id.

        Ids run from 1, by falling count. Words with equal counts go in order of first
        appearance. If there is an oov_token, it takes id 1 and the words start from 2.
        `word_index` holds every word, whatever num_words is.
        A second call adds to the counts of the first, and all the words are ranked afresh.
        """
        ### BEGIN SOLUTION
        for text in texts:
            self.word_counts.update(self.split(text))
        ranked = [word for word, _ in self.word_counts.most_common()]
        if self.oov_token is not None:
            ranked = [self.oov_token, *ranked]
        self.word_index = {word: rank for rank, word in enumerate(ranked, start=1)}
        ### END SOLUTION

    def texts_to_sequences(self, texts: list[str]) -> list[list[int]]:
        """Return one list for each text: the ids of its words, in order. The list may be empty.

        A word has no id to use if it is not in `word_index`, or if its id is num_words or
        more. Such a word becomes 1 if there is an oov_token, and is left out if there is not.
        This method learns nothing new. You may assume that `fit_on_texts` has been called.
        """
        ### BEGIN SOLUTION
        usable = {
            word: rank
            for word, rank in self.word_index.items()
            if self.num_words is None or rank < self.num_words
        }
        if self.oov_token is None:
            return [[usable[word] for word in self.split(text) if word in usable] for text in texts]
        return [[usable.get(word, 1) for word in self.split(text)] for text in texts]
        ### END SOLUTION


def pad_sequences(
    sequences: list[list[int]],
    maxlen: int | None = None,
    padding: str = "pre",
    truncating: str = "pre",
) -> np.ndarray:
    """Return a NumPy array of integers, with one row of length maxlen for each sequence.

    maxlen: at least 1, or None for the length of the longest sequence (0 if there are none).
    padding: a short sequence gets zeros before it ("pre") or after it ("post").
    truncating: a long sequence loses its start ("pre") or its end ("post").

    The shape is (len(sequences), maxlen), even with no sequences. An empty sequence gives a
    row of zeros. Raise ValueError if `padding` or `truncating` is neither "pre" nor "post",
    even when it would not be needed. Leave `sequences` and its lists unchanged.

    >>> pad_sequences([[7], [1, 2, 3]], maxlen=2)
    array([[0, 7],
           [2, 3]])
    """
    ### BEGIN SOLUTION
    for side in (padding, truncating):
        if side not in ("pre", "post"):
            raise ValueError(f'padding and truncating must be "pre" or "post", not {side!r}')
    if maxlen is None:
        maxlen = max((len(sequence) for sequence in sequences), default=0)
    batch = np.zeros((len(sequences), maxlen), dtype=int)
    for row, sequence in enumerate(sequences):
        kept = sequence[-maxlen:] if truncating == "pre" else sequence[:maxlen]
        start = maxlen - len(kept) if padding == "pre" else 0
        batch[row, start : start + len(kept)] = kept
    return batch
    ### END SOLUTION


def fold_text(text: str) -> str:
    """Return a form of the text in which look-alikes, capitals and accents make no difference.

    In this order: put the text in normal form NFKD, fold its case, and drop its combining
    marks. Everything else stays, including white space, other alphabets and emoji.
    An empty text gives "".

    >>> fold_text("Große Café")
    'grosse cafe'
    """
    ### BEGIN SOLUTION
    folded = unicodedata.normalize("NFKD", text).casefold()
    return "".join(character for character in folded if not unicodedata.combining(character))
    ### END SOLUTION


def merge_pair(tokens: list[bytes], pair: tuple[bytes, bytes]) -> list[bytes]:
    """Return a new list in which each occurrence of the pair is joined into one token.

    An occurrence is a token equal to pair[0] followed directly by a token equal to pair[1].
    Make one pass from left to right, using no token twice: merging (a, a) in a a a gives aa a.
    Other tokens stay as they are, and no tokens give []. Leave `tokens` unchanged.

    >>> merge_pair([b"t", b"h", b"e"], (b"t", b"h"))
    [b'th', b'e']
    """
    ### BEGIN SOLUTION
    left, right = pair
    merged = []
    position = 0
    while position < len(tokens):
        if tokens[position : position + 2] == [left, right]:
            merged.append(left + right)
            position += 2
        else:
            merged.append(tokens[position])
            position += 1
    return merged
    ### END SOLUTION


def train_bpe(text: str, num_merges: int) -> list[tuple[bytes, bytes]]:
    """Learn up to num_merges merges from a text, and return the pairs in the order learnt.

    Start from byte_tokens(text): case, spaces and punctuation are all kept. In each round,
    count the pairs of neighbouring tokens (overlaps count: a a a holds (a, a) twice), and merge
    the commonest. In a tie, take the pair that comes first in the current tokens.
    Stop early when no pair occurs at least twice. An empty text, or num_merges = 0, gives [].

    >>> train_bpe("the theme", 5)
    [(b't', b'h'), (b'th', b'e')]
    """
    ### BEGIN SOLUTION
    tokens = byte_tokens(text)
    merges = []
    for _ in range(num_merges):
        counts = Counter(ngrams(tokens, 2))
        repeated = [pair for pair in counts if counts[pair] >= 2]
        if not repeated:
            break
        commonest = max(repeated, key=lambda pair: counts[pair])
        merges.append(commonest)
        tokens = merge_pair(tokens, commonest)
    return merges
    ### END SOLUTION


def bpe_encode(text: str, merges: list[tuple[bytes, bytes]]) -> list[bytes]:
    """Return the tokens of any text: its bytes, after each merge has been applied in turn.

    Merges are applied once each, in the order given. One that does not occur does nothing.
    Case and white space are kept, and an empty text gives []. Leave `merges` unchanged.

    >>> bpe_encode("then", [(b"t", b"h"), (b"th", b"e")])
    [b'the', b'n']
    """
    ### BEGIN SOLUTION
    tokens = byte_tokens(text)
    for pair in merges:
        tokens = merge_pair(tokens, pair)
    return tokens
    ### END SOLUTION


def bpe_decode(tokens: list[bytes]) -> str:
    """Return exactly the text that the tokens were made from.

    You may assume that they are the whole encoding of some text. One character's bytes may be
    spread over several tokens. No tokens give "". Leave `tokens` unchanged.

    >>> bpe_decode([b"the", b"n"])
    'then'
    """
    ### BEGIN SOLUTION
    return b"".join(tokens).decode("utf-8")
    ### END SOLUTION
