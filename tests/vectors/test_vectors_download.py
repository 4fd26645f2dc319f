"""`wordlabs vectors use glove.6B.*`, against a stand-in for the hub on this machine."""

import hashlib
import io
import os
import socket
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from autograder.course import Course
from wordlabs import vectors

MAIN = "from autograder.cli import main; main()"


def archive():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for size in (50, 100):
            zipped.writestr(f"glove.6B.{size}d.txt", f"the{' 0.25' * size}\ncat{' 0.5' * size}\n")
    return packed.getvalue()


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if self.path != "/stanfordnlp/glove/resolve/main/glove.6B.zip":
            self.send_error(404)
            return False
        self.send_response(200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(archive()).hexdigest()}"')
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()
        return True

    def do_GET(self):
        if self.do_HEAD():
            self.server.downloads += 1
            self.wfile.write(self.server.content[:500])
            self.server.begun.set()
            self.server.flowing.wait(30)
            self.wfile.write(self.server.content[500:])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.downloads = archive(), 0
        server.begun, server.flowing = threading.Event(), threading.Event()
        server.flowing.set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.flowing.set()
        server.shutdown()


@pytest.fixture
def root(tmp_path):
    (tmp_path / "source").mkdir()
    return tmp_path


def start(root, port, name):
    environment = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("HF_", "TQDM_")) and "proxy" not in key.lower()
    }
    environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": str(root / "hf")}
    return subprocess.Popen(
        [sys.executable, "-c", MAIN, "vectors", "use", name],
        cwd=root,
        env=environment | {"TQDM_POSITION": "-1"},  # shows progress without a terminal
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def use(root, port, name):
    with start(root, port, name) as process:
        said = " ".join(process.stdout.read().split())
    return process.returncode, said


def test_one_download_serves_every_size(root, hub):
    code, said = use(root, hub.server_port, "glove.6B.100d")
    assert code == 0 and "100%" in said, said
    assert use(root, hub.server_port, "glove.6B.50d")[0] == 0
    course = Course.open(root)
    assert (course.settings.vectors, hub.downloads) == ("glove.6B.50d", 1)
    assert vectors.load("glove.6B.100d", course.data)["cat"].tolist() == [0.5] * 100
    assert not list(course.data.rglob("*.zip"))


def test_neither_an_interrupted_nor_a_damaged_download_is_trusted(root, hub):
    hub.flowing.clear()
    with start(root, hub.server_port, "glove.6B.50d") as process:
        begun = hub.begun.wait(60)
        process.kill()
    assert begun
    hub.flowing.set()

    hub.content = archive().replace(b"0.25", b"0.75")
    code, said = use(root, hub.server_port, "glove.6B.50d")
    assert code == 1 and "damaged" in said, said
    assert Course.open(root).settings.vectors == "starter"

    hub.content = archive()
    assert use(root, hub.server_port, "glove.6B.50d")[0] == 0
    assert vectors.load("glove.6B.50d", Course.open(root).data)["the"][0] == 0.25
    assert hub.downloads == 3


def test_with_no_network_the_ways_forward_are_named(root):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        code, said = use(root, closed.getsockname()[1], "glove.6B.100d")
    assert code == 1 and "Traceback" not in said
    for advice in ("no network", "use glove.6B.zip/glove.6B.100d.txt", "use starter"):
        assert advice in said
    assert Course.open(root).settings.vectors == "starter"
