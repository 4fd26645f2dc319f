"""Arguments that several commands take."""

from typing import Annotated

import typer

Labs = Annotated[
    list[str] | None, typer.Argument(metavar="[LAB]...", help="All labs if none is named.")
]
