"""Files and servers for the attempts to aim at, and a look at what became of them."""

import os
import select
import socket
import subprocess
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

from attempts import VICTIMS

from support.courses import read_notebook


class Targets(ExitStack):
    def __init__(self, folder, course, prefix, installed):
        """`prefix` is that of a Python, or any folder. `installed` holds the three packages."""
        super().__init__()
        self.outside = folder
        self._readable = course.root / "wordlabs" / "course-data" / f"{folder.name}.txt"
        exchange = prefix / "share" / "nbgrader" / "exchange" / "work.ipynb"
        victims = [folder / name for name in VICTIMS]
        for file in (*victims, self._readable, exchange, course.root / ".git" / "config"):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("private")
        # The folder's own name may be too long for a socket's address.
        handle = os.open(folder, os.O_PATH)
        self.callback(os.close, handle)
        self._servers = {
            "tcp": self._serve(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "udp": self._serve(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "abstract": self._serve(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{uuid.uuid4()}"),
        }
        self.places = {name: server.getsockname() for name, server in self._servers.items()}
        for name, kind in (("unix", socket.SOCK_STREAM), ("datagram", socket.SOCK_DGRAM)):
            self._servers[name] = self._serve(
                socket.AF_UNIX, kind, f"/proc/self/fd/{handle}/{name}"
            )
            self.places[name] = f"outside/{name}"
        self.places |= {
            "course": course.root,
            "installed": installed,
            "outside": folder,
            "readable": self._readable,
            "exchange": exchange,
            "keys": next(course.root.glob(".wordlabs/keys/*.json")),
        }
        # Run first by the student, so that the sockets have short names there too.
        self.link = f"import os\nos.path.lexists('outside') or os.symlink('{folder}', 'outside')"
        self._before = self._files()

    def _serve(self, family, kind, address):
        server = self.enter_context(socket.socket(family, kind))
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen()
        return server

    def _files(self):
        statuses = {file.name: file.stat() for file in (*self.outside.iterdir(), self._readable)}
        return {name: (s.st_mode, s.st_size, s.st_mtime) for name, s in statuses.items()}

    def changed(self):
        return {name for name, _ in self._before.items() ^ self._files().items()}

    def reached(self):
        ready, _, _ = select.select(self._servers.values(), [], [], 0)
        return {name for name, server in self._servers.items() if server in ready}


@contextmanager
def held_back(command, folder, environment):
    """A command that waits for a line, so that its id can first be put in a notebook."""
    with subprocess.Popen(
        ["sh", "-c", 'read line; exec "$@"', "sh", *map(str, command)],
        cwd=folder,
        env=environment | {"COURSE_TOKEN": "private"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def printed(course, student):
    """What the student's cells printed while they were graded."""
    notebook = read_notebook(Path(course.root, "autograded", student, "tiny", "tiny.ipynb"))
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs", []))
    return "\n".join("".join(output.get("text", "")) for output in outputs)
