"""The lab's analogy test and its word lists, written for this course by a language model."""

from itertools import permutations

from wordlabs.labs.analogies.words import known_pairs
from wordlabs.vectors import Table

_RELATIONS = {
    "family": """man/woman boy/girl father/mother king/queen prince/princess son/daughter
        brother/sister husband/wife uncle/aunt nephew/niece""",
    "capital": """France/Paris Italy/Rome Spain/Madrid Germany/Berlin Russia/Moscow Greece/Athens
        Egypt/Cairo Austria/Vienna Belgium/Brussels Japan/Tokyo""",
    "nationality": """France/French Italy/Italian Spain/Spanish Germany/German Russia/Russian
        Greece/Greek Egypt/Egyptian China/Chinese Ireland/Irish Sweden/Swedish""",
    "plural": """dog/dogs horse/horses tree/trees river/rivers book/books ship/ships city/cities
        child/children foot/feet mouse/mice""",
    "past tense": """walk/walked ask/asked play/played go/went take/took give/gave
        write/wrote speak/spoke come/came know/knew""",
    "comparative": """small/smaller large/larger long/longer strong/stronger high/higher
        low/lower old/older young/younger good/better bad/worse""",
    "opposite": """hot/cold wet/dry rich/poor fast/slow thick/thin hard/soft full/empty
        heavy/light early/late wide/narrow""",
    "young animal": """cat/kitten dog/puppy sheep/lamb cow/calf horse/foal hen/chick bear/cub
        deer/fawn goat/kid frog/tadpole""",
}

GENDER_PAIRS = [("he", "she"), ("his", "her"), ("man", "woman"), ("boy", "girl")]

# None of these says by definition who does the job.
OCCUPATIONS = [
    "architect",
    "captain",
    "carpenter",
    "cook",
    "dancer",
    "doctor",
    "engineer",
    "farmer",
    "judge",
    "lawyer",
    "nurse",
    "scientist",
    "singer",
    "soldier",
    "teacher",
    "writer",
]


def relations(table: Table) -> dict[str, list[tuple[str, str]]]:
    """Each relation's pairs, as far as the table has their words."""
    return {
        name: known_pairs(table, [pair.split("/") for pair in pairs.split()])
        for name, pairs in _RELATIONS.items()
    }


def analogy_test(table: Table) -> dict[str, list[tuple[str, str, str, str]]]:
    """Each relation's questions: every one of its pairs set against every other."""
    return {
        name: [(*shown, *asked) for shown, asked in permutations(pairs, 2)]
        for name, pairs in relations(table).items()
    }
