"""Has nbval run a notebook on a confined kernel, in place of one that it starts itself."""

import io
import os
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from typing import Any

import nbformat
import pytest
import zmq
from jupyter_client import BlockingKernelClient
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile

from autograder.run.kernel import SOCKETS
from autograder.run.session import Session
from autograder.run.watch import Stopped
from autograder.run.wire import MAX_REPLY_BYTES
from wordlabs.errors import WordlabsError

_START_SECONDS = 60
_POLL_SECONDS = 0.01
_QUEUED_MESSAGES = 16


@dataclass
class Cell:
    source: str
    # An error fails a test. In any other cell it is passed over, as it is in grading.
    is_test: bool = False
    ran: bool = False
    failure: str = ""
    last_value: str | None = None


class ConfinedKernel(RunningKernel):
    """The session keeps time, as in grading, so nbval's own time-outs are not used."""

    def __init__(self, session: Session, cell_seconds: float) -> None:
        self._session, self._cell_seconds = session, cell_seconds
        key = secrets.token_hex()
        ports = session.call(_START_SECONDS, "become_kernel", key)
        if isinstance(ports, str):
            raise WordlabsError(f"A kernel could not be started.\n{ports}")
        self._context = zmq.Context()
        self._context.setsockopt(zmq.MAXMSGSIZE, MAX_REPLY_BYTES)
        self._context.setsockopt(zmq.RCVHWM, _QUEUED_MESSAGES)
        # Once a student's code has run, the path could lead to some other server.
        self._context.setsockopt(zmq.RECONNECT_IVL, -1)
        # The folder's own name may be too long for a socket's address.
        address = f"/proc/{session.pid}/cwd/{SOCKETS}"
        self.kc = BlockingKernelClient(context=self._context, transport="ipc", ip=address, **ports)
        self.kc.session.key = key.encode()
        self.kc.start_channels(hb=False, control=False)
        session.begin(_START_SECONDS)
        # Until the kernel has taken our subscription, what it publishes is lost.
        while not self.kc.iopub_channel.msg_ready():
            self.await_reply(self.kc.kernel_info())

    def execute_cell_input(self, cell_input: str, allow_stdin: bool | None = None) -> str:
        self._session.begin(self._cell_seconds)
        return super().execute_cell_input(cell_input, allow_stdin)

    def get_message(self, stream: str, timeout: float | None = None) -> dict[str, Any]:
        channel = getattr(self.kc, f"{stream}_channel")
        while True:
            self._session.tend()
            with suppress(Empty):
                return channel.get_msg(timeout=_POLL_SECONDS)

    def is_alive(self) -> bool:
        return not self._session.closed

    def stop(self) -> None:
        self._session.close()
        self._context.destroy(linger=0)


class _Notebook(IPyNbFile):
    def setup(self) -> None:
        """The kernel is running already."""


@dataclass(eq=False)
class _Plugin:
    kernel: ConfinedKernel
    cells: list[Cell]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> IPyNbFile:
        notebook = _Notebook.from_parent(parent, path=file_path)
        notebook.kernel = self.kernel
        return notebook

    def pytest_itemcollected(self, item: IPyNbCell) -> None:
        # Set anew, since nbval also obeys a student's comments, such as NBVAL_SKIP.
        item.options = defaultdict(bool, check_exception=not self.cells[item.cell_num].is_test)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: IPyNbCell) -> Iterator[None]:
        cell = self.cells[item.cell_num]
        cell.ran = True
        try:
            yield
        except Stopped as reason:
            cell.failure = f"It had to be stopped: {reason}."
            item.session.shouldstop = "the kernel has gone"
        except Exception as error:
            cell.failure = type(error).__name__
        for output in item.test_outputs or []:
            match output:
                case {"ename": str(name), "evalue": str(message)} if cell.failure:
                    cell.failure = f"{name}: {message}"
                case {"output_type": "execute_result", "data": {"text/plain": str(text)}}:
                    cell.last_value = text


def run_with_nbval(cells: list[Cell], session: Session, cell_seconds: float) -> None:
    """Fills in how each cell did. `session` must be one that has run nothing."""
    try:
        kernel = ConfinedKernel(session, cell_seconds)
    except Stopped as reason:
        raise WordlabsError(f"A kernel could not be started: {reason}.") from reason
    code = [nbformat.v4.new_code_cell(cell.source) for cell in cells]
    # pytest's report would put a student's text on the terminal as it is.
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as report:
        file = Path(folder, "submission.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=code), file)
        # With settings of its own, it looks for none in the folders above.
        (settings := Path(folder, "pytest.ini")).touch()
        os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="")
        options = ["-p", "nbval.plugin", "-p", "no:faulthandler", "--capture=no", "--assert=plain"]
        options += ["-c", str(settings), str(file)]
        try:
            exit_code = pytest.main(options, [_Plugin(kernel, cells)])
        finally:
            kernel.stop()
    if exit_code != pytest.ExitCode.OK and not any(cell.failure for cell in cells):
        raise WordlabsError(f"nbval did not finish.\n{report.getvalue()}")
