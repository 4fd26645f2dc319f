"""A made-up corpus, small enough to train on in a second and regular enough to check by eye.

A sentence is about one subject word, and usually shows one of its traits. No sentence holds two
subject words, so whatever the vectors know about a pair, they learnt from other words.
"""

from itertools import permutations
from random import Random

# For each kind of subject, its pairs, each under the trait that the two words share.
PAIRS = {
    "people": {
        "royal": ("king", "queen"),
        "theatre": ("actor", "actress"),
        "restaurant": ("waiter", "waitress"),
        "parent": ("father", "mother"),
        "school": ("boy", "girl"),
    },
    "animals": {
        "feline": ("cat", "kitten"),
        "canine": ("dog", "puppy"),
        "woolly": ("sheep", "lamb"),
        "equine": ("horse", "foal"),
        "feathered": ("duck", "duckling"),
    },
    "places": {
        "french": ("france", "paris"),
        "italian": ("italy", "rome"),
        "japanese": ("japan", "tokyo"),
        "egyptian": ("egypt", "cairo"),
        "kenyan": ("kenya", "nairobi"),
    },
    "drinks": {
        "bitter": ("coffee", "tonic"),
        "sweet": ("cocoa", "lemonade"),
        "plain": ("tea", "water"),
    },
}
# The trait of the first word of each pair, and of the second.
CONTRASTS = {
    "people": ("male", "female"),
    "animals": ("grown", "young"),
    "places": ("country", "city"),
    "drinks": ("hot", "cold"),
}
PATTERNS = {
    "people": ["the _ walked home", "the _ laughed and waved", "we spoke to the _"],
    "male": ["the _ lost his keys", "the _ said he was late", "the _ blamed himself"],
    "female": ["the _ lost her keys", "the _ said she was late", "the _ blamed herself"],
    "royal": ["the _ wore the crown", "the _ ruled from the palace"],
    "theatre": ["the _ bowed on the stage", "the _ rehearsed the play"],
    "restaurant": ["the _ brought the menu", "the _ cleared the table"],
    "parent": ["the _ rocked the baby", "the _ raised the children"],
    "school": ["the _ ran to school", "the _ finished the homework"],
    "animals": ["we fed the _", "the _ slept in the barn", "the vet saw the _"],
    "grown": ["the old _ rested", "the big _ was strong", "the heavy _ moved slowly"],
    "young": ["the newborn _ rested", "the tiny _ was weak", "the playful _ moved quickly"],
    "feline": ["the _ purred softly", "the _ chased the mouse"],
    "canine": ["the _ barked loudly", "the _ buried the bone"],
    "woolly": ["the _ bleated loudly", "the _ grew thick wool"],
    "equine": ["the _ neighed softly", "the _ galloped to the stable"],
    "feathered": ["the _ quacked loudly", "the _ swam in the pond"],
    "places": ["we flew to _", "the tourists visited _", "the letter came from _"],
    "country": ["the border of _ was closed", "the coast of _ is long", "_ is a large country"],
    "city": ["the mayor of _ was late", "the streets of _ are busy", "_ is a large city"],
    "french": ["in _ we heard french", "we ate croissants in _"],
    "italian": ["in _ we heard italian", "we ate pasta in _"],
    "japanese": ["in _ we heard japanese", "we ate sushi in _"],
    "egyptian": ["in _ we heard arabic", "we ate koshari in _"],
    "kenyan": ["in _ we heard swahili", "we ate ugali in _"],
    "drinks": ["we drank the _", "we poured the _", "the _ spilled on the table"],
    "hot": ["the _ was hot", "we had a mug of steaming _", "the warm _ was welcome"],
    "cold": ["the _ was cold", "we had a glass of iced _", "the cool _ was welcome"],
    "bitter": ["the _ tasted bitter", "the sharp _ woke us"],
    "sweet": ["the _ tasted sweet", "the sugary _ cheered us"],
    "plain": ["the _ tasted plain", "the pale _ calmed us"],
}
OPENINGS = ["", "", "", "then", "later", "today", "on monday", "at noon", "in the evening"]
# Real text always has words that turn up too seldom to learn anything about.
ONE_OFFS = ["the cat ignored the gramophone", "the queen sneezed", "we drank teh tea"]
LENGTH = 20_000


def load_corpus(nonsense: float = 0.2) -> list[list[str]]:
    """The sentences, each a list of lower-case words. They are the same every time.

    `nonsense` is the share whose pattern is drawn with no regard to their subject.
    """
    rng = Random(0)
    subjects = [
        (word, [kind, shared, shared, contrast, contrast])
        for kind, pairs in PAIRS.items()
        for shared, pair in pairs.items()
        for word, contrast in zip(pair, CONTRASTS[kind], strict=True)
    ]
    popularity = [rng.choice([1, 2, 3]) for _ in subjects]
    every_trait = list(PATTERNS)
    sentences = []
    for word, traits in rng.choices(subjects, popularity, k=LENGTH - len(ONE_OFFS)):
        trait = rng.choice(every_trait if rng.random() < nonsense else traits)
        sentences.append(f"{rng.choice(OPENINGS)} {rng.choice(PATTERNS[trait]).replace('_', word)}")
    return [sentence.split() for sentence in sentences + ONE_OFFS]


def encode(sentences: list[list[str]], vocabulary: list[str]) -> list[list[int]]:
    """Replace each word by its place in `vocabulary`, and drop the words that have none."""
    id_of = {word: number for number, word in enumerate(vocabulary)}
    return [[id_of[word] for word in sentence if word in id_of] for sentence in sentences]


def analogy_questions() -> list[tuple[str, str, str, str]]:
    """Every (a, b, c, d) where a is to b as c is to d, such as king, queen, boy, girl."""
    return [
        (*first, *second)
        for pairs in PAIRS.values()
        for first, second in permutations(pairs.values(), 2)
    ]
