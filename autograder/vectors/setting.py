"""Changing c.Wordlabs.vectors in nbgrader_config.py, and nothing else in the file."""

import ast
import codecs
import json
import shutil

from autograder.course import CONFIG_FILE, Course
from wordlabs.errors import WordlabsError

SETTING = "c.Wordlabs.vectors"


def choose(course: Course, name: str) -> None:
    file = course.config_file.resolve()
    old = file.read_bytes() if file.exists() else b"c = get_config()\n"
    partial = file.with_name(f".{file.name}.partial")
    try:
        partial.write_bytes(_with_setting(old, json.dumps(name).encode()))
        if file.exists():
            shutil.copymode(file, partial)
        partial.replace(file)
    except OSError as error:
        raise WordlabsError(f"{CONFIG_FILE} can't be changed: {error}.") from error
    if Course.open(course.root).settings.vectors != name:
        raise WordlabsError(
            f'{CONFIG_FILE} now has {SETTING} = "{name}", but code further down sets it again. '
            "Take that code out."
        )


def _with_setting(config: bytes, value: bytes) -> bytes:
    """`config` with the value of its last plain assignment replaced, or with a new one."""
    values = [
        statement.value
        for statement in ast.parse(config).body
        if isinstance(statement, ast.Assign)
        and [ast.unparse(target) for target in statement.targets] == [SETTING]
    ]
    if not values:
        newline = b"\r\n" if b"\r\n" in config else b"\n"
        return config + newline + SETTING.encode() + b" = " + value + newline
    text = config.removeprefix(codecs.BOM_UTF8)
    lines = text.splitlines(keepends=True)

    def offset(line: int | None, column: int | None) -> int:
        assert line is not None and column is not None
        return len(config) - len(text) + sum(map(len, lines[: line - 1])) + column

    old = values[-1]
    start, end = offset(old.lineno, old.col_offset), offset(old.end_lineno, old.end_col_offset)
    return config[:start] + value + config[end:]
