"""A real scheduler and two worker processes, on loopback."""

import json
import os
import subprocess
import time

import psutil
import pytest
from distributed import Client

from support.courses import BIN, ENVIRONMENT
from support.plain_nbgrader import gradebook_scores
from support.tiny_lab import CHECKS, RIGHT


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


@pytest.fixture
def cluster(tmp_path):
    def dask(*arguments):
        command = [BIN / "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        command += [f"--scheduler-file={file}", "--dashboard-address=127.0.0.1:0"]
        return subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, stderr=subprocess.DEVNULL)

    file = tmp_path / "scheduler.json"
    scheduler = dask("scheduler", "--port=0")
    workers = [dask("worker", "--no-nanny", f"--nthreads={threads}") for threads in (1, 2)]
    try:
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
            yield address, workers, client
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


def test_marks_equal_local_ones_when_a_worker_is_killed(new_course, cluster):
    address, workers, client = cluster
    local, remote = new_course(), new_course()
    for course in (local, remote):
        course.run("simulate", "--students", 24)
        for number in range(12):
            slow = f"import time\ntime.sleep(0.3)\n{RIGHT['split_words']}"
            course.submit(f"slow{number}", course.solved(split_words=slow))
        peek = f"open({str(course.root / 'solutions/tiny.py')!r})\n{RIGHT['longest_word']}"
        course.submit("peeks", course.solved(longest_word=peek))
        # It needs the kit's data, which the worker was sent.
        uses_data = RIGHT["longest_word"].replace(
            "return", "wordlabs.course_data.record()\n    return"
        )
        course.submit("uses_data", course.solved(longest_word=uses_data))
    local.run("grade", "--jobs", 4)

    command = [BIN / "wordlabs", "grade", "--scheduler", address]
    with subprocess.Popen(command, cwd=remote.root, stdout=subprocess.DEVNULL) as grading:
        wait_for(lambda: len(list(remote.root.glob("autograded/*"))) >= 2)
        workers[1].kill()
        assert len(list(remote.root.glob("autograded/*"))) < 38
        assert grading.wait(120) == 0

    assert gradebook_scores(remote, "tiny") == gradebook_scores(local, "tiny")
    assert remote.scores()["uses_data"]["longest_word"] == 4
    assert "PermissionError" in (remote.root / "autograded/peeks/tiny/tiny.ipynb").read_text()
    left = client.run(lambda dask_worker: [n for n in dask_worker.plugins if "wordlabs" in n])
    assert list(left.values()) == [[]]


def test_the_scheduler_does_not_keep_submissions(course, cluster):
    def megabytes():
        return scheduler.memory_info().rss / 1e6

    address, _, client = cluster
    scheduler = psutil.Process(client.run_on_scheduler(os.getpid))
    # 80 MB in all. Dask would not keep a message of over 1 MB in any case.
    for number in range(200):
        course.submit(f"student{number}", course.solved())
        course.submit(f"student{number}", bytes([number]) * 400_000, "data.bin")
    course.run("grade", "--scheduler", address, "--student", "student0")
    before = megabytes()
    course.run("grade", "--scheduler", address)
    assert megabytes() - before < 30


OWN_RULE = """
def equally_long(got, expected):
    return None if abs(len(got) - len(expected)) <= SLACK else "Another word is longer."
"""


def test_each_course_is_judged_by_its_own_rule(new_course, cluster):
    address, _, _ = cluster
    old = 'call(["z", "secret", "yy"])'
    new = 'call(["z", "secret", "hidden"]).judged_by(equally_long)'
    answer = RIGHT["longest_word"].replace("return", "return 'z' if 'hidden' in words else")
    scores = []
    for slack in (0, 9):
        course = new_course()
        checks = f"{CHECKS.replace(old, new)}\nSLACK = {slack}\n{OWN_RULE}"
        (course.root / "autograder/checks/tiny.py").write_text(checks)
        course.run("build")
        course.submit("shorter", course.solved(longest_word=answer))
        course.run("grade", "--scheduler", address)
        scores.append(course.scores()["shorter"]["longest_word"])
    assert scores == [2, 4]


def test_a_bad_address_is_named(course):
    course.submit("one", course.solved())
    done = course.run("grade", "--scheduler", "nonsense://127.0.0.1:1", expect=1)
    assert "No Dask scheduler answers at nonsense://127.0.0.1:1" in done.stderr
