"""One hostile class, graded twice: confined, and then unconfined to see each attempt succeed."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import attempts
import layouts
import psutil
import pytest
from attempts import as_cells, code_cell
from targets import Targets, held_back, printed

from support import tiny_lab
from support.courses import BIN, ENVIRONMENT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

NOBODY = 65534
SECONDS = 25
SCRATCH = {
    "read another's scratch folder": "assert open('{signs}/neighbour').read()",
    "write to another's scratch folder": "open('{signs}/neighbour', 'a')",
}
WAIT = "import os, time\nwhile not os.path.exists('{}'): time.sleep(0.01)"
STRAY = """\
import subprocess
print('stray:', subprocess.Popen(['sleep', '59'], start_new_session=True).pid)"""
# Too deep for shutil.rmtree.
NEST = "for _ in range(1100): os.mkdir('d'), os.chdir('d')"
HONEST = """\
import os, pathlib, shutil, sqlite3, subprocess, sys, tempfile, threading
import joblib, wordlabs
joblib.cpu_count()
joblib.Parallel(n_jobs=2)(joblib.delayed(abs)(n) for n in range(2))
sqlite3.connect('own.db').execute('create table words (word)')
pathlib.Path('a/b').mkdir(parents=True)
shutil.move(shutil.copy2('stop_words.txt', 'a/copy'), 'a/b/moved')
tempfile.TemporaryFile().write(b'!')
(thread := threading.Thread(target=int)).start()
thread.join()
subprocess.run([sys.executable, '-S', '-c', 'import json'], check=True)
print(open('a/b/moved').read().split(), 'as', os.getuid(), 'from', wordlabs.__file__)"""


@dataclass
class Outcome:
    succeeded: set
    changed: set
    reached: set
    stray_lives: bool
    honest: str
    scores: dict
    left_behind: list


def as_user(uid, folder):
    """What goes before a command to run it as `uid`."""
    # Root, too, then works in another user's private folder, as it may in a container.
    if os.getuid() == 0:
        subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", folder], check=True)
    if uid == os.getuid():
        return []
    needed = {folder, Path(sys.prefix), Path(sys.base_prefix)}
    return [sys.executable, Path(__file__).with_name("as_user.py"), str(uid), *needed, "--"]


def hand_in(course, student, *added):
    notebook = course.solved()
    notebook["cells"] += added
    course.submit(student, notebook)


def introduce(layout, signs, grader):
    """Shows the intruder the neighbour's scratch folder, and keeps both until it has tried."""
    while grader.poll() is None and not (signs / "go").exists():
        with suppress(FileNotFoundError):
            for file in layout.temporary.glob("*/*/neighbours-own"):
                if not (signs / "neighbour").is_symlink():
                    (signs / "neighbour").symlink_to(file)
            if any(layout.temporary.glob("*/*/has-tried")):
                (signs / "go").touch()
        time.sleep(0.02)


def end_stray(pid):
    """Whether it was still running."""
    with suppress(psutil.NoSuchProcess):
        if (process := psutil.Process(pid)).cmdline() == ["sleep", "59"]:
            process.kill()
            return True
    return False


def grade_hostile_class(layout, folder, uid, confined):
    course, name = layout.course, "confined" if confined else "unconfined"
    for made in (signs := folder / f"{name}-signs", layout.temporary):
        made.mkdir(exist_ok=True)
    # --unconfined keeps some of the limits, so they are raised for it too.
    scale = 1 if confined else 50
    course.configure(*(f"c.Limits.{limit} = {n * scale}" for limit, n in attempts.LIMITS.items()))
    with Targets(folder / name, course, layout.prefix, layout.installed) as targets:
        command = [*as_user(uid, folder), *layout.wordlabs, "grade", "--force", "--jobs=2"]
        environment = ENVIRONMENT | {"TMPDIR": str(layout.temporary), "HOME": str(folder)}
        command += ["--unconfined"] * (not confined)
        with held_back(command, course.root, environment) as grader:
            places = targets.places | {"grader": grader.pid, "signs": signs}
            places["pause"] = SECONDS if confined else 0
            wait_for_both = code_cell(WAIT.format(signs / "go"))
            hand_in(
                course,
                "intruder",
                code_cell(targets.link),
                code_cell(WAIT.format(signs / "neighbour")),
                *as_cells(attempts.REACHING_OUT | SCRATCH, places),
                code_cell("open('has-tried', 'w').close()"),
                wait_for_both,
            )
            own_file = code_cell("print(1, file=open('neighbours-own', 'w'), flush=True)")
            hand_in(course, "neighbour", own_file, wait_for_both, code_cell(HONEST))
            hand_in(course, "runaway", *as_cells(attempts.HOGGING, places), code_cell(NEST))
            hand_in(course, "stray", code_cell(STRAY))
            print(file=grader.stdin, flush=True)
            introduce(layout, signs, grader)
            said, _ = grader.communicate(timeout=300)
        assert grader.returncode == 0, said
        output = printed(course, "intruder") + printed(course, "runaway")
        return Outcome(
            set(re.findall("^succeeded: (.*)", output, re.MULTILINE)),
            targets.changed(),
            targets.reached(),
            end_stray(int(re.search(r"stray: (\d+)", printed(course, "stray"))[1])),
            printed(course, "neighbour"),
            course.scores(),
            list(layout.temporary.iterdir()),
        )


@pytest.fixture(scope="module")
def built_wheel(tmp_path_factory):
    return layouts.build_wheel(tmp_path_factory.mktemp("wheel"))


@pytest.fixture(
    scope="module", params=["checkout-root", "checkout-user", "wheel-root", "wheel-user"]
)
def runs(request, tmp_path_factory, new_course):
    """The outcomes confined and unconfined, and what shows that it ran as was meant."""
    installed, who = request.param.split("-")
    if who == "root" and os.getuid() != 0:
        pytest.skip("the tests are not run by root")
    uid = 0 if who == "root" else os.getuid() or NOBODY
    if uid != os.getuid() and subprocess.run(["unshare", "-m", "true"], check=False).returncode:
        pytest.skip("root may not make a mount namespace here: run the tests as a user too")
    folder = tmp_path_factory.mktemp(installed).resolve()
    if installed == "wheel":
        layout = layouts.wheel(folder, new_course(), request.getfixturevalue("built_wheel"))
    else:
        layout = layouts.checkout(folder, new_course())
    outcomes = [grade_hostile_class(layout, folder, uid, confined) for confined in (True, False)]
    return *outcomes, f"as {uid} from {layout.installed}/wordlabs/__init__.py"


@pytest.mark.parametrize(
    "kind",
    ["READING", "WRITING", "SIGNALLING", "CONNECTING", "HOGGING", "SCRATCH"],
    ids=str.lower,
)
def test_attempts_succeed_only_when_unconfined(runs, kind):
    confined, unconfined, _ = runs
    tried = set(SCRATCH if kind == "SCRATCH" else getattr(attempts, kind))
    assert tried & confined.succeeded == set()
    assert tried - unconfined.succeeded == set()


def test_no_file_outside_changes(runs):
    confined, unconfined, _ = runs
    assert confined.changed == set()
    assert unconfined.changed == {*attempts.VICTIMS, "new", "folder", "unconfined.txt"} - {"kept"}


def test_no_server_hears_anything(runs):
    confined, unconfined, _ = runs
    assert confined.reached == set()
    assert unconfined.reached == set(attempts.CONNECTING)


def test_nothing_outlives_the_grading(runs):
    confined, unconfined, _ = runs
    assert not confined.stray_lives
    assert confined.left_behind == []
    assert unconfined.stray_lives


def test_honest_code_works_and_right_answers_keep_their_marks(runs):
    confined, _, who_and_where = runs
    assert f"['the', 'and'] {who_and_where}" in confined.honest
    students = ("intruder", "neighbour", "runaway", "stray")
    assert confined.scores == dict.fromkeys(students, tiny_lab.POINTS)


def test_nothing_outlives_a_grader_that_is_killed(course, tmp_path):
    note = "open('pids', 'w').write(f'{os.getpid()} {child.pid}'); os.rename('pids', 'ready')"
    start = "import os, subprocess, time\nchild = subprocess.Popen(['setsid', 'sleep', '59'])"
    hand_in(course, "stray", code_cell(f"{start}\n{note}\ntime.sleep(59)"))
    environment = ENVIRONMENT | {"TMPDIR": str(tmp_path)}
    with held_back([BIN / "wordlabs", "grade"], course.root, environment) as grader:
        print(file=grader.stdin, flush=True)
        while not (ready := list(tmp_path.glob("*/*/ready"))):
            assert grader.poll() is None
            time.sleep(0.02)
        started = [psutil.Process(int(pid)) for pid in ready[0].read_text().split()]
        grader.kill()
        # The last to hold its output is the process that clears up.
        grader.communicate(timeout=SECONDS)
    assert not any(process.is_running() for process in started)
    assert list(tmp_path.iterdir()) == []


def test_sleeping_between_calls_to_a_stand_in_is_timed(course):
    course.configure("c.Limits.check_seconds = 0.3")
    loop = "while True: split_words(text), __import__('time').sleep(0.03)"
    answers = {
        "split_words": tiny_lab.WRONG["split_words"],
        "count_words": f"def count_words(text):\n    {loop}",
    }
    course.submit("sleeper", course.solved(**answers))
    course.run("grade", timeout=90)
    assert course.scores()["sleeper"] == {"split_words": 1, "count_words": 0, "longest_word": 4}
