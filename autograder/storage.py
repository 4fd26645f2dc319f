"""Writing a file so that a reader, or a run that was killed, never finds half of it."""

import os
from pathlib import Path


def write_whole(file: Path, content: bytes) -> bool:
    """Whether anything changed."""
    if file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content:
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return True
