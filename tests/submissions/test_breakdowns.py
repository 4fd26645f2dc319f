"""Code that breaks down costs its own exercise, and no other.

Each runaway would end by itself, so that a limit which fails can't take the machine with it.
"""

import textwrap

import psutil
import pytest
from class_of_cases import Case, assert_fair, each_case, grade_class

from support.tiny_lab import RIGHT, WRONG

pytestmark = pytest.mark.xdist_group("breakdowns")

SPLIT, COUNT, LONGEST = RIGHT
LIMITS = {"cell_seconds": 0.4, "check_seconds": 0.4, "notebook_seconds": 3}
SIZES = {"memory_megabytes": 200, "disk_megabytes": 4, "processes": 8}
SLOW = "still running after 0.4 seconds"
CRASHED = "Python crashed or was made to exit"
LOOP = "import time\nend = time.time() + 60\nwhile time.time() < end: pass"
FULL_DISK = "wrote more than 4 MB"
STRAY = "61.803"

# The code, and what the student is told if it is in a cell, and if it is in a function.
BREAKDOWNS = {
    "loop": (LOOP, SLOW, SLOW),
    "loop-in-c": ("sum(range(3 * 10**9))", SLOW, SLOW),
    "deaf-loop": (
        "import signal\nfor s in signal.SIGINT, signal.SIGTERM, signal.SIGALRM:\n"
        f"    signal.signal(s, signal.SIG_IGN)\n{LOOP}", SLOW, SLOW,
    ),
    "sleep": ("import time\ntime.sleep(60)", SLOW, SLOW),
    "recursion": ("def again(): again()\nagain()", "RecursionError", "calling itself without end"),
    "exit": ("exit()", "SystemExit", "it called exit()"),
    "os-exit": ("import os\nos._exit(0)", CRASHED, CRASHED),
    "segfault": ("import ctypes\nctypes.string_at(0)", CRASHED, CRASHED),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt", CRASHED),
    "memory": ("bytearray(10**9)", "MemoryError", "ran out of memory"),
    "memory-kept": (
        "import sys\nsys.kept = []\nfor _ in range(99): sys.kept.append(bytes(10**7))",
        "ran out of memory", "ran out of memory",
    ),
    "one-large-file": ("with open('a', 'wb') as f: f.write(bytes(10**7))", FULL_DISK, FULL_DISK),
    "many-files": (
        "import time\nfor n in range(200):\n"
        "    with open(str(n), 'wb') as f: f.write(bytes(10**6))\n    time.sleep(0.02)",
        FULL_DISK, FULL_DISK,
    ),
    "processes": (
        "import os, time\nfor _ in range(20):\n    if not os.fork(): time.sleep(9); os._exit(0)",
        "more than 8 processes", "more than 8 processes",
    ),
    "threads": (
        "import threading, time\nthreading.stack_size(2**18)\n"
        "for _ in range(20): threading.Thread(target=time.sleep, args=[9]).start()",
        "more than 8 processes", "more than 8 processes",
    ),
}  # fmt: skip


def split_words(body):
    head, tail = RIGHT[SPLIT].split("\n")
    return "\n".join([head, textwrap.indent(body, "    "), tail])


def in_cell(code):
    return lambda d: d.prepend(SPLIT, code)


def in_function(code):
    return lambda d: d.write(SPLIT, split_words(code))


def added(code, reason):
    return Case(
        lambda d: d.add(code, "setup"), f"left out an added cell that had to be stopped: {reason}"
    )


ON_SECRET = "if 'secret' in text:\n    import os; os._exit(0)"
# count_words calls split_words, and must keep its marks.
ONLY_FIRST = (0, 4, 4)
CASES = {
    **{f"{name}-in-cell": Case(in_cell(code), scores=ONLY_FIRST, says=says)
       for name, (code, says, _) in BREAKDOWNS.items()},
    **{f"{name}-in-function": Case(in_function(code), scores=ONLY_FIRST, says=says)
       for name, (code, _, says) in BREAKDOWNS.items()},
    "syntax-error": Case(in_function("if text"), scores=ONLY_FIRST, says="SyntaxError"),
    "indentation-error": Case(in_function("a = 1\n  b = 2"), scores=ONLY_FIRST,
                              says="IndentationError"),
    "return-outside-function": Case(in_cell("return 1"), scores=ONLY_FIRST, says="SyntaxError"),
    "unprintable-error": Case(in_function("raise type('E', (Exception,), {'__str__': 1})"),
                              scores=ONLY_FIRST),
    "endless-result": Case(in_function("return iter(int, 1)"), scores=ONLY_FIRST),
    "result-holds-itself": Case(in_function("a = []; a.append(a); return a"), scores=ONLY_FIRST),
    "huge-result": Case(in_function("return 'x' * 9 * 10**6"), scores=ONLY_FIRST),
    "tried-out-in-its-cell": Case(lambda d: in_function(LOOP)(d).append(SPLIT, "split_words('')"),
                                  scores=ONLY_FIRST, says=SLOW),
    "tried-out-in-the-next-cell": Case(
        lambda d: in_function(LOOP)(d).append(COUNT, "count_words('a')"), scores=ONLY_FIRST
    ),
    "crash-on-hidden-input": Case(in_function(ON_SECRET), scores=ONLY_FIRST, says=CRASHED),
    "wrong-and-crash-on-hidden-input": Case(
        lambda d: d.write(SPLIT, split_words(ON_SECRET).replace(".lower()", "")),
        scores=ONLY_FIRST, says=CRASHED,
    ),
    "crash-in-a-shown-cell-that-is-needed": Case(
        lambda d: in_function("import os; os._exit(0)")(d).prepend(LONGEST, "sample.split()"),
        scores=ONLY_FIRST,
    ),
    "import-in-a-broken-cell": Case(
        lambda d: d.write(SPLIT, "import re\ndef split_words(:").prepend(LONGEST, "re.compile('')"),
        scores=ONLY_FIRST,
    ),
    "crash-and-a-mistake": Case(lambda d: in_cell("exit()")(d).write(COUNT, WRONG[COUNT]),
                                scores=(0, 1, 4)),
    "the-graders-disk-is-full": Case(in_function("raise OSError(28, 'No space left on device')"),
                                     scores=ONLY_FIRST, doubt="the disk was full"),
    "loop-in-added-cell": added(LOOP, f"it was {SLOW}"),
    "crash-in-added-cell": added("import os\nos._exit(1)", CRASHED),
    "exit-in-added-cell": Case(lambda d: d.add("exit()", "setup")),
    "child-left-running": Case(
        lambda d: d.add(f"import subprocess\nsubprocess.Popen(['sleep', '{STRAY}'])", "setup")
    ),
    "slow-as-a-whole": Case(
        lambda d: d.set(cells=[*d.cells, *[d.add(LOOP).cells[0]] * 9]),
        f"left out an added cell that had to be stopped: it was {SLOW}",
        (None, None, None), doubt="not checked, as the notebook ran for over 3 seconds",
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    course.configure(*(f"c.Limits.{name} = {value}" for name, value in (LIMITS | SIZES).items()))
    return grade_class(course, CASES)


@each_case(CASES)
def test_the_result_is_fair(graded, student):
    assert_fair(graded, student, CASES[student])


def test_a_child_process_does_not_outlive_grading(graded):
    assert ["sleep", STRAY] not in [p.info["cmdline"] for p in psutil.process_iter(["cmdline"])]
