"""Turns a notebook's process, confined as any other, into a Jupyter kernel for nbval."""

import os
import sys
from pathlib import Path

from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

from autograder.run.shell import Shell

# Both are within the process's folder.
SOCKETS = ".kernel"
COURSE = ".course"


def prepare(grading_shell: Shell, key: str) -> IPKernelApp:
    """A kernel that listens, and is ready to be started."""
    # A hidden test then raises an error, in place of giving a score.
    del os.environ["NBGRADER_EXECUTION"]
    os.environ.update(WORDLABS_COURSE=str(Path.cwd() / COURSE), IPYTHONDIR="~/.ipython")
    Shell.clear_instance()
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShellApp.ignore_cwd = True
    config.Session.key = key.encode()
    # No output is compared, and a flood of it would crowd out the messages that matter.
    app = IPKernelApp.instance(config=config, transport="ipc", ip=SOCKETS, outstream_class=None)
    app.initialize([])
    shell = app.shell
    assert shell is not None
    # Code meets what it meets in grading.
    for name in ("system", "getoutput"):
        setattr(shell, name, getattr(Shell, name).__get__(shell))
    shell.display_pub.publish = grading_shell.display_pub.publish
    shell.push({"exit": sys.exit, "quit": sys.exit})
    app.kernel.raw_input = input
    return app
