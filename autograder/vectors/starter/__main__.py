"""python -m autograder.vectors.starter NLTK_DATA"""

from pathlib import Path
from typing import Annotated

import torch
import typer

from autograder.vectors.starter.corpus import gather
from autograder.vectors.starter.train import train
from wordlabs import vectors


def rebuild(
    nltk_data: Annotated[Path, typer.Argument(help="The folder that holds NLTK's corpora/.")],
    dictd: Annotated[Path, typer.Option(help="Where the dictionaries are.")] = Path(
        "/usr/share/dictd"
    ),
) -> None:
    """Train the `starter` word vectors and replace the kit's copy."""
    try:
        sources = gather(dictd, nltk_data)
    except FileNotFoundError as error:
        raise SystemExit(str(error)) from error
    for name, passages in sources.items():
        print(f"{name}: {sum(map(len, passages)):,} tokens")
    torch.set_num_threads(1)  # the same sums in the same order on every run
    text = [passage for passages in sources.values() for passage in passages]
    words, matrix = train(text)
    vectors.save_starter(words, matrix)
    print(f"Saved {len(words):,} words. Run `wordlabs build` and `wordlabs nbval --refresh`.")


if __name__ == "__main__":
    typer.run(rebuild)
