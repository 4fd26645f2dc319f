"""Checks for lab 02's sections on what a matrix costs, and how to do without it."""

from random import Random

from autograder.authoring import Code, Part, Trial, call, check, run
from autograder.checks.one_hot_cases import (
    ANIMALS,
    UNSORTED,
    jumbled,
    text,
    weights,
    words,
)
from wordlabs.labs.aspects import not_empty, same_shape
from wordlabs.labs.one_hot.rules import under_megabytes


@check()
def one_hot_bytes(rng: Random) -> list[Part]:
    def drawn(limit: int) -> list[int]:
        return [rng.randint(limit // 10, limit) for _ in range(2)]

    def ratio(larger: Trial, smaller: Trial) -> Trial:
        return run(f"{larger.code('one_hot_bytes')} / {smaller.code('one_hot_bytes')}")

    small, (length, width) = drawn(50), drawn(10**9)
    return [
        Part(
            "gives a byte for every entry of a uint8 matrix",
            weight=2,
            examples=[call(5, 4, "uint8")],
            hidden=[call(*shape, "uint8") for shape in ([0, 7], small, drawn(500))],
        ),
        Part(
            "allows for any number type",
            examples=[
                ratio(call(5, 4, kind), call(5, 4, "uint8")) for kind in ("float32", "int16")
            ],
            hidden=[
                ratio(call(*small, kind), call(*small, "uint8"))
                for kind in ("float16", "int32", "float64")
            ],
        ),
        Part(
            "works for a matrix too big to make",
            examples=[ratio(call(10**9, 10**6, "uint8"), call(1, 10**6, "uint8"))],
            hidden=[ratio(call(length, width, "uint8"), call(1, width, "uint8"))],
        ),
    ]


@check()
def sparse_one_hot(rng: Random) -> list[Part]:
    def covering(size: int) -> list[int]:
        return rng.choices(range(size), k=2) + rng.sample(range(size), size)

    def memory(n_ids: int, size: int) -> Trial:
        return run(
            "from wordlabs.labs.one_hot.probes import peak_megabytes\n"
            f"peak_megabytes(sparse_one_hot, list(range({n_ids})), {size})"
        ).judged_by(under_megabytes, limit=n_ids * size // 10**6)

    return [
        Part(
            "returns a sparse array with each row's 1 at its id",
            weight=2,
            examples=[call([1, 0, 2, 1], 3)],
            hidden=[call([0], 1), *(call(covering(size), size) for size in (3, 6))],
        ),
        Part(
            "has the full shape, with unused columns or no ids",
            examples=[run(f"sparse_one_hot({ids}, 4).shape") for ids in ([1, 0], [])],
            hidden=[run(f"sparse_one_hot({rng.choices(range(5), k=k)}, 8).shape") for k in (0, 4)],
        ),
        Part(
            "stores only the ones, and never makes the dense matrix",
            weight=2,
            examples=[run("sparse_one_hot([1, 0, 2, 1], 3).nnz"), memory(500, 4000)],
            hidden=[
                *(run(f"sparse_one_hot({covering(size)}, {size}).nnz") for size in (3, 7)),
                memory(rng.randint(300, 400), 8000),
            ],
        ),
    ]


@check()
def look_up(rng: Random) -> list[Part]:
    table = Code("torch.tensor([[1., 2.], [3., 4.], [5., 6.]])")
    holed = Code("torch.tensor([[1., 2.], [torch.nan, 4.], [5., 6.]])")
    small, mixed = words(rng, 4), jumbled(rng, 6)
    return [
        Part(
            "gives each token its word's row of the weights",
            weight=3,
            examples=[call(["owl", "cat", "owl"], ANIMALS, table), call(["cat"], UNSORTED, table)],
            hidden=[
                call(small[:1], small, weights(rng, 4, 1)),
                call(text(rng, small, 5), small, weights(rng, 4, 4)),
                call(mixed + text(rng, mixed, 3), mixed, weights(rng, 6, 3)),
            ],
        ),
        Part(
            "uses only the rows that it needs",
            weight=3,
            examples=[call(["cat", "owl"], ANIMALS, holed)],
            hidden=[call(small[:n], small, weights(rng, n, 3, nan_rows=4 - n)) for n in (2, 3)],
        ),
        Part(
            "gives one tensor, which keeps its columns when there are no tokens",
            examples=[
                run(f"torch.is_tensor({call(['cat'], ANIMALS, table).code('look_up')})"),
                call([], ANIMALS, table).judged_by(same_shape),
            ],
            hidden=[call([], small, weights(rng, 4, d)).judged_by(same_shape) for d in (1, 3)],
        ),
        Part(
            "raises an error for an unknown token",
            examples=[call(["cat", "emu"], ANIMALS, table).raises()],
            hidden=[
                call(["emu", small[0]], small, weights(rng, 4, 2)).raises(),
                call(small, small, weights(rng, 4, 2)).judged_by(not_empty),
            ],
        ),
    ]
