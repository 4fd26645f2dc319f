"""Checks for lab 06. Training starts from given weights and takes fixed steps, so none is luck."""

from random import Random

import numpy as np

from autograder.authoring import Code, Part, Trial, call, check, literal, run
from autograder.checks.training_cases import (
    drawn_model,
    model_code,
    sentences_with,
    some_counts,
    some_grid,
    some_ids,
    some_numbers,
    tensor,
    well_separated,
)
from wordlabs.labs.training.rules import same_columns, same_directions


@check()
def build_vocabulary(rng: Random) -> list[Part]:
    def kept(sentences: list[list[str]], least: int) -> Trial:
        return run(f"sorted(build_vocabulary({sentences}, {least}))  # whatever their order")

    return [
        Part(
            "lists the words, commonest first",
            weight=2,
            examples=[
                call([["a", "b"], ["b", "a"], ["b"]], 1),
                call([["ho", "ho", "ho", "ho", "he"], ["he", "ha", "ha", "he"]], 1),
            ],
            hidden=[call(sentences_with(rng, rng.sample(range(2, 9), k)), 1) for k in (2, 4, 6)],
        ),
        Part(
            "keeps just the words that reach min_count",
            examples=[kept([["a", "b", "c"], ["a", "b"], ["a"]], 2)],
            hidden=[
                call([], 1),
                call([[], ["owl"]], 2),
                *(kept(sentences_with(rng, [1, 2, 3, 4, 5]), least) for least in (3, 5, 6)),
            ],
        ),
        Part(
            "puts ties in alphabetical order",
            examples=[call([["b", "c", "a"], ["b", "c", "a"]], 1)],
            hidden=[call(2 * sentences_with(rng, [1] * words), 1) for words in (5, 8)],
        ),
    ]


@check()
def count_cooccurrences(rng: Random) -> list[Part]:
    return [
        Part(
            "gives the table for next-door words, counted both ways round",
            examples=[call([[0, 1]], 2, 1), call([[2, 0, 1]], 3, 1)],
            hidden=[call([rng.sample(range(size), size)], size, 1) for size in (4, 6)],
        ),
        Part(
            "is right for wider windows, where a meeting counts 1/d",
            examples=[call([[0, 1, 2, 3]], 4, 2)],
            hidden=[call([rng.sample(range(6), 6)], 6, window) for window in (3, 4, 9)],
        ),
        Part(
            "is right for repeats, also of a word beside itself",
            examples=[call([[0, 1, 0]], 2, 1), call([[0, 0, 1]], 2, 1)],
            hidden=[call([[1, 0, 1]], 2, 2), *(call([some_ids(rng, 3, n)], 3, 3) for n in (8, 15))],
        ),
        Part(
            "is right for several sentences, and for ids that are never used",
            examples=[call([[0, 1], [], [2]], 4, 1)],
            hidden=[
                call([[]], 2, 1),
                call([[0], [1]], 2, 3),
                call([rng.sample(range(5), n) for n in (2, 0, 3, 1, 4)], 6, 1),
                call([some_ids(rng, 6, n) for n in (5, 2, 9, 4)], 7, 3),
            ],
        ),
    ]


@check(tolerance=1e-4)
def ppmi(rng: Random) -> list[Part]:
    def at_zeros(counts: np.ndarray) -> Trial:
        return run(f"counts = {literal(counts)}\nnp.asarray(ppmi(counts))[counts == 0]")

    with_gaps = np.pad(some_counts(rng, 3, 3, least=0), ((0, 1), (1, 0)))
    symmetric = [table + table.T for table in (some_counts(rng, n, n, least=1) for n in (2, 3, 5))]
    return [
        Part(
            "gives ln(count / expected), or 0 if that is negative",
            weight=2,
            examples=[call(np.array([[3.0, 1.0], [1.0, 5.0]]))],
            hidden=[call(table / 4) for table in (*symmetric, np.eye(3))],
        ),
        Part(
            "gives 0 for a count of 0, never nan or inf",
            examples=[at_zeros(np.array([[0.0, 2.0, 0.0], [2.0, 1.0, 0.0], [0.0, 0.0, 0.0]]))],
            hidden=[at_zeros(np.eye(2)), at_zeros(with_gaps / 2)],
        ),
        Part(
            "is right for whole numbers, and tables that are not symmetric or square",
            examples=[call(np.array([[6, 2], [1, 1]])), call(np.array([[1, 2, 5], [4, 1, 1]]))],
            hidden=[call(some_counts(rng, *shape, least=1)) for shape in ((3, 3), (2, 4), (5, 3))],
        ),
    ]


@check()
def svd_vectors(rng: Random) -> list[Part]:
    square = np.array([[4.0, 1.0, 0.0], [3.0, 2.0, 0.0], [0.0, 1.0, 2.0]])
    wide = np.array([[3.0, 0.0, 4.0], [0.0, 2.0, 1.0]])
    return [
        Part(
            "keeps the strongest columns of U, strongest first",
            weight=2,
            examples=[call(square, 2).judged_by(same_directions)],
            hidden=[
                call(well_separated(rng, size, size), kept).judged_by(same_directions)
                for size, kept in ((3, 1), (4, 4), (6, 3))
            ],
        ),
        Part(
            "gives those columns, each multiplied by its singular value",
            examples=[call(square, 3).judged_by(same_columns)],
            hidden=[call(well_separated(rng, n, n), 2).judged_by(same_columns) for n in (3, 5)],
        ),
        Part(
            "finds those columns for a table that is not square",
            examples=[call(wide, 1).judged_by(same_directions)],
            hidden=[
                call(well_separated(rng, rows, columns), kept).judged_by(same_directions)
                for rows, columns, kept in ((5, 2, 2), (3, 6, 3), (7, 4, 2))
            ],
        ),
    ]


@check(tolerance=1e-4)
def predict_log_counts(rng: Random) -> list[Part]:
    vectors = [[1, 2], [0, 3]], [[4, 0], [1, 5]]
    plain, biased = (
        model_code(*vectors, [0, 0], [0, 0]),
        model_code(*vectors, [0.1, 0.2], [0.03, 0.04]),
    )

    def guesses(rows: list[int], columns: list[int]) -> str:
        return call(Code("model"), tensor(rows), tensor(columns)).code("predict_log_counts")

    def drawn(size: int, dimensions: int, cells: int, biased: bool = True) -> tuple[str, str]:
        model = drawn_model(rng, size, dimensions, biased)
        return model, guesses(some_ids(rng, size, cells), some_ids(rng, size, cells))

    def gradients(model: str, guessed: str) -> Trial:
        report = "{name: table.grad is not None for name, table in model.named_parameters()}"
        return run(f"{model}{guessed}.sum().backward()\n{report}")

    shapes = (3, 1, 1), (4, 3, 3), (5, 4, 9)
    return [
        Part(
            "takes one dot product for each cell",
            weight=2,
            examples=[run(plain + guesses([0], [1])), run(plain + guesses([0, 1, 1], [1, 0, 1]))],
            hidden=[run("".join(drawn(*shape, biased=False))) for shape in shapes],
        ),
        Part(
            "gives the dot product plus the word's bias and the context's bias",
            weight=2,
            examples=[run(biased + guesses([0, 1], [1, 1]))],
            hidden=[run("".join(drawn(*shape))) for shape in shapes],
        ),
        Part(
            "lets gradients reach all four tables",
            examples=[gradients(biased, guesses([0], [1]))],
            hidden=[gradients(*drawn(3, 2, 7))],
        ),
    ]


@check(tolerance=1e-4)
def glove_weight(rng: Random) -> list[Part]:
    def kind_and_values(counts: list[float], x_max: float, alpha: float) -> Trial:
        weights = call(tensor(counts), x_max, alpha).code("glove_weight")
        return run(f"weights = {weights}\ntype(weights).__name__, weights")

    return [
        Part(
            "gives (count / x_max) ** alpha, up to x_max",
            weight=2,
            examples=[call(tensor([0.0, 1.0, 8.0]), 16)],
            hidden=[
                call(tensor(some_numbers(rng, 5, 0, x_max)), x_max) for x_max in (0.5, 10, 100)
            ],
        ),
        Part(
            "stays at 1 from x_max on",
            examples=[call(tensor([16.0, 17.0, 500.0]), 16)],
            hidden=[call(tensor(some_numbers(rng, n, 2.5, 900)), 2.5) for n in (1, 4, 7)],
        ),
        Part(
            "is right for any alpha, and returns a tensor",
            examples=[kind_and_values([1.0, 4.0], 16, 0.5)],
            hidden=[
                kind_and_values(some_numbers(rng, 4, 0, 20), 20, 2),
                kind_and_values([*some_numbers(rng, 4, 0, 20), 31.0], 20, 0.3),
            ],
        ),
    ]


@check(tolerance=1e-4)
def glove_loss(rng: Random) -> list[Part]:
    def drawn(cells: int, low: float, high: float, x_max: float) -> Trial:
        return call(
            tensor(some_numbers(rng, cells)), tensor(some_numbers(rng, cells, low, high)), x_max
        )

    def gradient(guesses: list[float], counts: list[float], x_max: float) -> Trial:
        return run(
            f"guesses = torch.tensor({guesses}, requires_grad=True)\n"
            f"glove_loss(guesses, {literal(tensor(counts))}, {x_max}).backward()\n"
            "guesses.grad is not None"
        )

    return [
        Part(
            "squares the gap between the guess and ln count",
            examples=[call(tensor([5.0]), tensor([20.0]), 10)],
            hidden=[drawn(1, 10, 300, 10) for _ in range(3)],
        ),
        Part(
            "is right for a small count, which has a small weight",
            examples=[call(tensor([2.0]), tensor([1.0]), 16)],
            hidden=[drawn(1, 0.1, 0.9, 3), drawn(1, 2, 9, 10), drawn(1, 20, 90, 100)],
        ),
        Part(
            "is right for several cells, taking their mean",
            examples=[call(tensor([1.0, -3.0]), tensor([1.0, 1.0]), 1)],
            hidden=[drawn(3, 5, 50, 5), drawn(8, 0.1, 30, 20)],
        ),
        Part(
            "lets the gradient reach the guesses",
            examples=[gradient([3.0], [1.0], 1)],
            hidden=[
                gradient(some_numbers(rng, 1), some_numbers(rng, 1, 10, 40), 10) for _ in range(2)
            ],
        ),
    ]


@check(tolerance=1e-4)
def train_epoch(rng: Random) -> list[Part]:
    def epoch(batches: str, rate: float, report: str, before: str = "", by: str = "SGD") -> Trial:
        """Fits one number, w, to each batch in turn."""
        return run(
            f"w = torch.tensor(0.0, requires_grad=True)\n{before}"
            f"optimizer = torch.optim.{by}([w], lr={rate})\n"
            f"loss = train_epoch({batches}, lambda batch: (w - batch) ** 2, optimizer)\n{report}"
        )

    def targets(count: int) -> str:
        return str(some_numbers(rng, count, 1, 9))

    stale = "w.grad = torch.tensor(100.0)  # left over from earlier work\n"
    counted = (
        "w = torch.tensor(1.0, requires_grad=True)\n"
        "seen = []\n"
        "def batch_loss(batch):\n"
        "    seen.append(batch)\n"
        "    return w * batch\n"
        "train_epoch((batch for batch in {}), batch_loss, torch.optim.SGD([w], lr=0.1))\n"
        "seen"
    )
    return [
        Part(
            "takes a step downhill",
            examples=[epoch("[4.0]", 0.25, "w")],
            hidden=[epoch(targets(1), rate, "w") for rate in (0.1, 0.4)],
        ),
        Part(
            "steps once for each batch, on that batch's gradient alone",
            weight=2,
            examples=[epoch("[4.0, 8.0]", 0.25, "w"), epoch("[4.0]", 0.25, "w", stale)],
            hidden=[
                epoch(targets(5), 0.1, "w"),
                epoch(targets(3), 0.2, "w", stale),
                epoch(targets(4), 0.5, "w", by="Adagrad"),
            ],
        ),
        Part(
            "returns the mean of the losses",
            examples=[epoch("[1.0, 3.0]", 0, "loss")],
            hidden=[epoch(targets(1), 0.3, "loss"), epoch(targets(5), 0, "loss")],
        ),
        Part(
            "reads a generator, and asks for each loss once",
            examples=[run(counted.format([2.0, 1.0]))],
            hidden=[run(counted.format(targets(count))) for count in (1, 4)],
        ),
    ]


@check(tolerance=1e-4)
def final_vectors(rng: Random) -> list[Part]:
    def balanced(dimensions: int) -> list[list[float]]:
        half = some_grid(rng, 2, dimensions)
        return half + [[-number for number in row] for row in half]

    small = model_code([[1, 2], [3, 8]], [[0, 1], [4, 1]], [5, 6], [7, 9])
    result = "final_vectors(model)"
    aftermath = f"type({result}).__name__, model.word_vectors, model.context_vectors"
    return [
        Part(
            "gives the sum of each word's two vectors, when their mean is already 0",
            weight=2,
            examples=[
                run(model_code([[1, 2], [-1, -2]], [[3, 0], [-3, 0]], [5, 6], [7, 9]) + result)
            ],
            hidden=[
                run(model_code(balanced(n), balanced(n), *some_grid(rng, 2, 4)) + result)
                for n in (1, 3)
            ],
        ),
        Part(
            "gives those sums minus their mean vector",
            weight=2,
            examples=[run(small + result)],
            hidden=[run(drawn_model(rng, *shape) + result) for shape in ((1, 2), (3, 3), (5, 2))],
        ),
        Part(
            "returns a NumPy array, and leaves the model as it was",
            examples=[run(small + aftermath)],
            hidden=[run(drawn_model(rng, 3, 2) + aftermath)],
        ),
    ]
