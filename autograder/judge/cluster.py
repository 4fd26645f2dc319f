"""Grades submissions on a Dask cluster. Workers get all they need by message, and keep nothing."""

import asyncio
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import dask
from distributed import Client, KilledWorker, Security, WorkerPlugin, connect, get_worker

from autograder import library
from autograder.course import Course
from autograder.digests import digest, program_digest
from autograder.judge.submission import Graded
from autograder.judge.workers import Grader, Job, in_turn
from autograder.run.launcher import Launcher, why_not_confinable
from wordlabs.errors import WordlabsError

_OTHER_VERSION = "has another version of wordlabs: install the same one everywhere"


class _Outpost(WorkerPlugin):
    """Set up on each worker, also on one that joins in the middle of a run."""

    def __init__(self, course: Course, grader: Grader) -> None:
        self.plans = grader.plans
        self.secrets, self.confined = grader.launcher.secrets, grader.launcher.confined
        self.data = {
            name: file.read_bytes()
            for name, file in library.kit_data(course, [*self.plans]).items()
        }
        self.program = program_digest()

    def setup(self, worker: Any) -> None:
        self.open = ExitStack()
        # Raised here, an error would keep the worker from ever starting.
        self.unfit = ""
        if self.program != program_digest():
            self.unfit = _OTHER_VERSION
        elif self.confined and (reason := why_not_confinable()):
            self.unfit = f"can't confine students' code: {reason}"
        folder = Path(self.open.enter_context(tempfile.TemporaryDirectory(prefix="wordlabs-")))
        for name, content in self.data.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        secrets = [*self.secrets, Path(worker.local_directory)]
        self.grader = Grader(
            self.plans, self.open.enter_context(Launcher(folder, secrets, self.confined))
        )
        self.open.callback(self.grader.close)

    def teardown(self, worker: Any) -> None:
        self.open.close()


def _grade(outpost_name: str, job: Job) -> Graded:
    worker = get_worker()
    outpost: Any = worker.plugins[outpost_name]
    if outpost.unfit:
        raise WordlabsError(f"The worker at {worker.address} {outpost.unfit}.")
    return outpost.grader.grade(job)


def _keep_no_messages(dask_scheduler: Any = None) -> None:
    """For debugging, Dask keeps the last thousand on each connection, and ours hold submissions."""
    dask.config.set({"distributed.admin.low-level-log-length": 0})
    for stream in dask_scheduler.stream_comms.values() if dask_scheduler else ():
        stream.recent_message_log = deque(maxlen=0)


async def _knock(address: str) -> None:
    connection = await connect(address, timeout=10, **Security().get_connection_args("client"))
    await connection.close()


class ClusterWorkers:
    def __init__(self, course: Course, grader: Grader, address: str) -> None:
        _keep_no_messages()
        try:
            # A Client that fails to connect takes a minute to close.
            asyncio.run(_knock(address))
            self._client = Client(address, set_as_default=False)
        except (OSError, TypeError, ValueError, RuntimeError) as error:
            raise WordlabsError(f"No Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.run_on_scheduler(_keep_no_messages)
        except (AttributeError, ImportError) as error:
            self._client.close()
            raise WordlabsError(f"The scheduler at {address} {_OTHER_VERSION}.") from error
        # The same for each run of a course, so that it replaces what a killed run left.
        self._name = f"wordlabs-{digest(str(course.root))}"
        self._client.register_plugin(_Outpost(course, grader), name=self._name)

    def __enter__(self) -> "ClusterWorkers":
        return self

    def __exit__(self, *_: object) -> None:
        # It carries the solutions.
        with self._client, suppress(OSError):
            self._client.unregister_worker_plugin(self._name)

    def grade(self, jobs: Iterable[Job]) -> Iterator[Graded]:
        if not self._client.nthreads():
            print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
        submit = partial(self._client.get_executor(pure=False).submit, _grade, self._name)

        @lru_cache(maxsize=1)
        def threads(_second: int) -> int:
            return sum(self._client.nthreads().values()) or 1

        try:
            yield from in_turn(jobs, submit, lambda: threads(int(time.monotonic())))
        except KilledWorker as error:
            raise WordlabsError(f"Workers keep dying. Run again to finish. ({error})") from error
