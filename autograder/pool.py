"""Worker processes that end with the command that started them, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Pool(ProcessPoolExecutor):
    def __init__(self, count: int, prepare: Callable[..., Any] = int, *arguments: Any) -> None:
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        super().__init__(max(count, 1), context, _start, (prepare, arguments))

    def __exit__(self, failure: object, *_: object) -> None:
        # They may be in the middle of a long job.
        for worker in multiprocessing.active_children() if failure else []:
            worker.kill()
        self.shutdown(cancel_futures=True)


def _start(prepare: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare(*arguments)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
