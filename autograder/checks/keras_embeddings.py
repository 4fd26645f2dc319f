"""Checks for lab 04. Models are compared by their weights and outputs, and never trained."""

from random import Random

import numpy as np

from autograder.authoring import Part, Trial, call, check, run
from autograder.checks.keras_embeddings_cases import compiled, id_rows, numbers, probe, with_layer

WORDS = ["tea", "soup", "bread", "warm", "cold", "kind", "rude", "inn", "view", "bed", "fine"]
TABLE = np.array([[0.0, 0.0], [1.0, 2.0], [-3.0, 0.5]])
FLOAT32 = 1e-4


@check()
def look_up(rng: Random) -> list[Part]:
    table = np.array([[0.5, 0.5], [1.0, 2.0], [3.0, 4.0]])

    def drawn(num_ids: int, dimensions: int, samples: int, length: int) -> Trial:
        ids = np.array(id_rows(rng, num_ids, samples, length))
        return call(numbers(rng, num_ids, dimensions), ids)

    return [
        Part(
            "gives each id its row, in order",
            examples=[call(table, np.array([[2, 1]]))],
            hidden=[drawn(2, 1, 1, 1), drawn(4, 3, 1, 3), drawn(9, 4, 1, 6)],
        ),
        Part(
            "is right for several samples, with repeats and id 0",
            examples=[call(table, np.array([[0, 1, 1], [2, 0, 2]]))],
            hidden=[call(numbers(rng, 3, 3), np.array([[0], [2], [0]])), drawn(5, 3, 4, 6)],
        ),
    ]


@check(tolerance=FLOAT32)
def lstm_encoder(rng: Random) -> list[Part]:
    num_ids, dimensions, units = rng.randint(6, 12), rng.randint(2, 3), rng.randint(4, 6)
    model = f"lstm_encoder({num_ids}, {dimensions}, {units})"
    return [
        Part(
            "has the weights of an embedding and an LSTM, all trainable",
            examples=[probe("trainable_shapes(lstm_encoder(5, 3, 2), [[1, 2, 3]])")],
            hidden=[probe(f"trainable_shapes({model}, [[1, 2, 3]])")],
        ),
        Part(
            "gives the output of the model described, at any length",
            examples=[
                probe("outputs(lstm_encoder(5, 3, 2), [[1, 2, 3]])"),
                probe("outputs(lstm_encoder(5, 3, 2), [[4, 1, 1, 3, 2]])"),
                probe("leaves_length_open(lstm_encoder(5, 3, 2))"),
            ],
            hidden=[
                probe(f"outputs({model}, {id_rows(rng, num_ids, 1, 1)})"),
                probe(f"outputs({model}, {id_rows(rng, num_ids, 3, 7)})"),
                probe(f"leaves_length_open({model})"),
            ],
        ),
    ]


@check()
def count_parameters(rng: Random) -> list[Part]:
    def drawn(layer: str) -> list[Trial]:
        sizes = [(rng.randint(20, 5000), rng.randint(3, 300), rng.randint(5, 19)) for _ in range(3)]
        return [run(f"count_parameters{size}[{layer!r}]") for size in [(2, 1, 1), *sizes]]

    return [
        Part(
            "counts the embedding's parameters",
            examples=[run("count_parameters(10, 3, 4)['embedding']")],
            hidden=drawn("embedding"),
        ),
        Part(
            "counts the parameters of the other two layers",
            examples=[
                run("count_parameters(10, 3, 4)['flatten']"),
                run("count_parameters(10, 3, 4)['dense']"),
            ],
            hidden=[*drawn("flatten"), *drawn("dense"), run("sorted(count_parameters(7, 2, 3))")],
        ),
    ]


@check(tolerance=FLOAT32)
def flat_classifier(rng: Random) -> list[Part]:
    num_ids, dimensions, length = rng.randint(8, 14), rng.randint(2, 4), rng.randint(5, 7)
    model = f"flat_classifier({num_ids}, {dimensions}, {length})"
    ids = id_rows(rng, num_ids, 3, length)
    return [
        Part(
            "has the weights of an embedding and one dense unit, all trainable",
            examples=[probe("trainable_shapes(flat_classifier(15, 8, 4), [[0, 1, 2, 3]])")],
            hidden=[probe(f"trainable_shapes({model}, {ids[:1]})")],
        ),
        Part(
            "gives the probabilities of the model described",
            examples=[probe("outputs(flat_classifier(5, 2, 3), [[0, 1, 2], [4, 3, 1]])")],
            hidden=[
                probe("outputs(flat_classifier(3, 1, 1), [[2], [0]])"),
                probe(f"outputs({model}, {ids})"),
            ],
        ),
        compiled(
            probe("training_settings(flat_classifier(15, 8, 4))"),
            probe(f"training_settings({model})"),
        ),
    ]


@check()
def read_glove(rng: Random) -> list[Part]:
    def lines(words: list[str], dimensions: int, end: str = "\n") -> list[str]:
        return [" ".join([word, *map(str, numbers(rng, dimensions))]) + end for word in words]

    def from_file(text: str) -> Trial:
        return run(f"import io\nread_glove(io.StringIO({text!r}))  # like an open file")

    def words_found(given: list[str]) -> Trial:
        return run(f"sorted(read_glove({given}))  # the words alone")

    first, second, third = lines(rng.sample(WORDS, 3), 3)
    odd_words = ["null", "nan", '"', ",", "3.5", "Paris", "paris", "n/a", "café", "#"]
    return [
        Part(
            "maps each word to an array of its numbers",
            weight=2,
            examples=[
                call(["tea 0.5 -1.25\n", "soup 2.0 0.75\n"]),
                run("2 * read_glove(['tea 0.5 -1.25'])['tea']  # an array doubles; a list repeats"),
                from_file("tea 0.5 -1.25\nsoup 2.0 0.75\n"),
            ],
            hidden=[
                call(lines(["tea"], 1, end="")),
                call(["tea 1e-05 -3\n", "inn 4 -2.5e-03"]),
                call(lines(rng.sample(WORDS, 5), 6, end="\r\n")),
                from_file(first + second + third),
                run(f"2 * read_glove({lines(['inn'], 3)})['inn']"),
            ],
        ),
        Part(
            "keeps every word as written, and skips blank lines",
            examples=[words_found(["Tea 1.0 2.0\n", "\n", "1990 3.0 4.0\n", ", 5.0 6.0\n"])],
            hidden=[
                call([]),
                words_found(["\n", first, "  \n", second, ""]),
                words_found(lines(odd_words, 2)),
            ],
        ),
        Part(
            "refuses vectors of different lengths",
            examples=[call(["tea 1.0 2.0\n", "soup 3.0\n"]).raises()],
            hidden=[
                call([first, second, *lines(["long"], 4)]).raises(),
                call([first, *lines(["short"], 2), third]).raises(),
                run(f"len(read_glove({[first, second, third]}))"),
                run(f"len(read_glove({lines(WORDS[: rng.randint(4, 9)], 2)}))"),
            ],
        ),
    ]


@check()
def embedding_matrix(rng: Random) -> list[Part]:
    tea, soup = np.array([0.5, 2.0]), np.array([3.0, -1.5])

    def drawn(size: int, dimensions: int, missing: int = 0, extra: int = 0) -> Trial:
        words = rng.sample(WORDS, size + extra)
        entries = list(zip(words[:size], range(1, size + 1), strict=True))
        known = rng.sample(words[:size], size - missing) + words[size:]
        vectors = {word: numbers(rng, dimensions) for word in known}
        return call(dict(rng.sample(entries, size)), vectors, dimensions)

    return [
        Part(
            "puts each vector in the row of its id, below a row of zeros",
            examples=[
                call({"tea": 1, "soup": 2}, {"soup": soup, "tea": tea}, 2),
                call({"tea": 2, "soup": 1}, {"soup": soup, "tea": tea}, 2),
            ],
            hidden=[drawn(1, 1), drawn(4, 3), drawn(8, 5)],
        ),
        Part(
            "is right when words have no vector, or vectors are spare",
            examples=[call({"yummy": 1, "tea": 2, "meh": 3}, {"soup": soup, "tea": tea}, 2)],
            hidden=[
                call({}, {}, 3),
                drawn(2, 4, missing=2),
                call({"Tea": 1, "soup": 2}, {"soup": soup, "tea": tea}, 2),
                drawn(7, 3, missing=2, extra=3),
            ],
        ),
    ]


@check(tolerance=FLOAT32)
def frozen_classifier(rng: Random) -> list[Part]:
    matrix = numbers(rng, rng.randint(6, 9), rng.randint(3, 4))
    length = rng.randint(5, 6)
    ids = id_rows(rng, len(matrix), 3, length)
    example, model = "frozen_classifier(matrix, 4)", f"frozen_classifier(matrix, {length})"
    return [
        Part(
            "holds the matrix in its embedding",
            examples=[probe(f"embedding_table({example}, [[0, 0, 1, 2]])", TABLE)],
            hidden=[probe(f"embedding_table({model}, {ids[:1]})", matrix)],
        ),
        Part(
            "lets only the dense layer be trained",
            examples=[probe(f"trainable_shapes({example}, [[0, 0, 1, 2]])", TABLE)],
            hidden=[probe(f"trainable_shapes({model}, {ids[:1]})", matrix)],
        ),
        Part(
            "gives the probabilities of the model described",
            examples=[probe(f"outputs({example}, [[0, 0, 1, 2], [2, 1, 1, 1]])", TABLE)],
            hidden=[probe(f"outputs({model}, {ids})", matrix)],
        ),
        compiled(
            probe(f"training_settings({example})", TABLE),
            probe(f"training_settings({model})", matrix),
        ),
    ]


@check(tolerance=FLOAT32)
def pooled_classifier(rng: Random) -> list[Part]:
    matrix = numbers(rng, rng.randint(6, 9), rng.randint(3, 4))
    matrix[1] = 0  # an unknown word, which counts, though the padding above it does not
    (ids,) = id_rows(rng, len(matrix), 1, 4)
    awkward = np.array([[2.0, -1.0], [0.0, 0.0], [-3.0, 0.5]])
    padded = [[0, 0, *ids], [*ids[:2], 0, 0, 0, 0], [0, 0, 0, 1, 1, 2]]
    frozen, free = "pooled_classifier(matrix, False)", "pooled_classifier(matrix, True)"
    return [
        Part(
            "starts its embedding as the matrix",
            examples=[probe(f"embedding_table({frozen}, [[1, 2]])", TABLE)],
            hidden=[probe(f"embedding_table({free}, [[1, 2]])", matrix)],
        ),
        Part(
            "lets the embedding be trained only when asked",
            examples=[probe(f"trainable_shapes({m}, [[1, 2]])", TABLE) for m in (frozen, free)],
            hidden=[probe(f"trainable_shapes({m}, [[1, 2]])", matrix) for m in (frozen, free)],
        ),
        Part(
            "gives the probability for the words' mean, at any length, without the padding",
            weight=2,
            examples=[
                probe(f"outputs({frozen}, [[1, 2]], matrix)", TABLE),
                probe(f"outputs({frozen}, [[0, 0, 0, 1, 2]], matrix)", TABLE),
                probe(f"outputs({frozen}, [[0, 1, 2]], matrix)", awkward),
                probe(f"leaves_length_open({frozen})", TABLE),
            ],
            hidden=[
                probe(f"outputs({free}, [[2], [3]], matrix)", matrix),
                probe(f"outputs({frozen}, {padded}, matrix)", matrix),
                probe(f"leaves_length_open({free})", matrix),
            ],
        ),
        compiled(
            probe(f"training_settings({frozen})", TABLE),
            probe(f"training_settings({free})", matrix),
        ),
    ]


@check(tolerance=FLOAT32)
def word_parts(rng: Random) -> list[Part]:
    weights = np.array([2.0, 1.0])

    def drawn(length: int, dimensions: int, before: int = 0, after: int = 0) -> Trial:
        (ids,) = id_rows(rng, 6, 1, length)
        padded = [0] * before + ids + [0] * after
        return call(padded, numbers(rng, 6, dimensions), numbers(rng, dimensions))

    with_unknown = np.array([[0.0, 0.0], [0.0, 0.0], [1.0, 4.0]])
    return [
        Part(
            "gives each word its share of the score",
            examples=[call([1, 2], TABLE, weights), call([2, 1, 2, 2], TABLE, weights)],
            hidden=[drawn(1, 1), drawn(3, 4), drawn(8, 3)],
        ),
        Part(
            "is right with padding, and with unknown words",
            examples=[call([0, 0, 1, 2], TABLE, weights), call([1, 2], with_unknown, weights)],
            hidden=[
                call([], TABLE, weights),
                call([0, 0], TABLE, weights),
                drawn(2, 3, after=3),
                drawn(5, 4, before=2, after=1),
                call([2, 1, 1, 0], with_unknown, numbers(rng, 2)),
            ],
        ),
    ]


@check(tolerance=FLOAT32)
def to_torch(rng: Random) -> list[Part]:
    def outputs(table: np.ndarray, ids: list[list[int]], options: str = "") -> Trial:
        return with_layer(
            table,
            "twin = to_torch(layer)",
            "{'is a torch.nn.Embedding': isinstance(twin, torch.nn.Embedding),",
            f" 'output': twin(torch.tensor({ids}))}}",
            options=options,
        )

    def weight(table: np.ndarray, trainable: bool) -> Trial:
        return with_layer(
            table,
            "weight = to_torch(layer).weight",
            "{'shape': tuple(weight.shape), 'trainable': weight.requires_grad}",
            options=f", trainable={trainable}",
        )

    def after_a_change(table: np.ndarray) -> Trial:
        return with_layer(
            table,
            "twin = to_torch(layer)",
            "twin.weight.data.zero_()  # this must not reach the Keras layer",
            "{'Keras table': layer.get_weights()[0], 'torch shape': tuple(twin.weight.shape)}",
        )

    table = np.array([[0.5, 0.5], [1.0, 2.0], [3.0, 4.0]])
    return [
        Part(
            "gives the same outputs as the Keras layer",
            weight=2,
            examples=[outputs(table, [[2, 0, 1]])],
            hidden=[
                outputs(numbers(rng, 4, 4), [[0, 3], [1, 2]], options=", mask_zero=True"),
                outputs(numbers(rng, 7, 3), id_rows(rng, 7, 2, 4), options=", trainable=False"),
            ],
        ),
        Part(
            "can be trained just when the Keras layer can",
            examples=[weight(table, True), weight(table, False)],
            hidden=[weight(numbers(rng, 4, 3), True), weight(numbers(rng, 2, 5), False)],
        ),
        Part(
            "has its own copy of the table",
            examples=[after_a_change(table)],
            hidden=[after_a_change(numbers(rng, 5, 3))],
        ),
    ]
