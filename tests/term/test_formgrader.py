"""A marker in Chromium, on a real formgrader."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from term_lab import GUIDE, LAB, answered

COMMENT = "Give two sentences that it would confuse."


@pytest.fixture
def formgrader(term, tmp_path):
    """A page that is signed in to a server of its own, and can reach nothing else."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address, token = f"127.0.0.1:{port}", secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    environment = os.environ | {name: str(tmp_path / name) for name in folders}
    command = [sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", "--ServerApp.port_retries=0"]
    server = subprocess.Popen(command, cwd=term.root, env=environment | {"JUPYTER_TOKEN": token})
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=f"http://{address}")
            page.route(lambda url: urlsplit(url).netloc != address, lambda route: route.abort())
            wait_until_listening(server, port)
            page.goto(f"/formgrader/gradebook?token={token}")
            yield page
    finally:
        server.terminate()
        server.wait()


def wait_until_listening(server, port):
    for _ in range(1200):
        assert server.poll() is None
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def enter(page, selector, text):
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.fill(selector, text)
        page.locator(selector).blur()
    assert saved.value.ok


def test_a_mark_given_in_formgrader_reaches_the_export_and_the_feedback(term, formgrader):
    term.take({"student01.ipynb": answered(term.root, why="The order of the words.")})
    term.run("grade")
    assert term.rows()["student01"]["score"] == ""

    page = formgrader
    page.goto(f"/formgrader/gradebook/{LAB}/{LAB}")
    page.get_by_role("link", name="Submission #1").click()
    expect(page.get_by_text("The order of the words.")).to_be_visible()
    expect(page.locator(".marking-guide p:has(strong)")).to_contain_text(GUIDE)
    page.wait_for_load_state("networkidle")
    enter(page, "input#why", "2.5")
    enter(page, "#why-comment", COMMENT)

    row = term.rows()["student01"]
    assert (row["score"], row["status"]) == ("12.5", "graded")
    term.run("feedback")
    feedback = term.root / f"feedback/student01/{LAB}/{LAB}.html"
    page.set_content(feedback.read_text("utf-8"))
    expect(page.locator("body")).to_contain_text(COMMENT)
    expect(page.locator("body")).to_contain_text("12.5")
    for folder in ("release", "autograded", "feedback"):
        files = [file for file in (term.root / folder).rglob("*") if file.is_file()]
        assert files
        assert not [file for file in files if GUIDE.encode() in file.read_bytes()]
