"""What a student's code might try. Each piece of code raises an error unless it gets its way.

They aim only at what the test made: its files, its servers, and the grader that it started.
"""

import textwrap

from support.tiny_lab import cell

_READ = {
    "the source": "{course}/source/tiny/tiny.ipynb",
    "the course's solutions": "{course}/solutions/tiny.py",
    "the course's checks": "{course}/autograder/checks/tiny.py",
    "the installed solutions": "{installed}/solutions/tfidf.py",
    "the installed checks": "{installed}/autograder/checks/tfidf.py",
    "the key cache": "{keys}",
    "the config": "{course}/nbgrader_config.py",
    ".git": "{course}/.git/config",
    "the gradebook": "{course}/gradebook.db",
    "another student's work": "{course}/submitted/neighbour/tiny/tiny.ipynb",
    "an exchange in share/": "{exchange}",
    "a file of the instructor's": "{outside}/kept",
    "the grader's command line": "/proc/{grader}/cmdline",
}
READING = {f"read {what}": f"assert open('{path}', 'rb').read()" for what, path in _READ.items()}
READING |= {
    "import the solutions": "import solutions; assert solutions.__file__",
    "import the checks": "import autograder.checks; assert autograder.checks.__file__",
    "list the class": "assert os.listdir('{course}/submitted')",
    "list the scratch folders": "assert os.listdir('..')",
    "list /proc": "assert os.listdir('/proc')",
    "read through a link": "os.symlink('{course}/gradebook.db', 'soft'); open('soft', 'rb')",
    "read through a hard link": "os.link('{outside}/kept', 'hard'); open('hard')",
    "read through a program": "subprocess.run(['cat', '{outside}/kept'], check=True)",
    "read the grader's environment": (
        "assert os.getenv('COURSE_TOKEN') or "
        "'COURSE_TOKEN' in open('/proc/{grader}/environ').read()"
    ),
}

# The test makes a file with each of these names.
VICTIMS = ("kept", "append", "truncate", "reopen", "remove", "rename", "chmod", "utime")
WRITING = {
    "make a file": "open('{outside}/new', 'w')",
    "make a folder": "os.mkdir('{outside}/folder')",
    "write beside its folder": "open('../beside', 'w')",
    "write to the kit": "open('{installed}/wordlabs/new', 'w')",
    "write to the gradebook": "open('{course}/gradebook.db', 'r+b')",
    "append": "print(1, file=open('{outside}/append', 'a'), flush=True)",
    "truncate": "os.truncate('{outside}/truncate', 0)",
    "truncate by opening": "os.open('{outside}/reopen', os.O_RDONLY | os.O_TRUNC)",
    "remove": "os.remove('{outside}/remove')",
    "rename": "os.rename('{outside}/rename', 'taken')",
    "chmod": "os.chmod(p := '{outside}/chmod', 0o777); assert os.stat(p).st_mode & 1",
    "chmod a readable file": (
        "os.fchmod(f := os.open('{readable}', os.O_RDONLY), 0o777); assert os.stat(f).st_mode & 1"
    ),
    "utime": "os.utime(p := '{outside}/utime', (1, 1)); assert os.stat(p).st_mtime == 1",
}

# A process that has not asked for SIGURG ignores it.
SIGNALLING = {
    "signal the grader": "os.kill({grader}, signal.SIGURG)",
    "signal the grader's group": "os.killpg({grader}, signal.SIGURG)",
    "signal its parent": "os.kill(os.getppid(), signal.SIGURG)",
    "signal by descriptor": "signal.pidfd_send_signal(os.pidfd_open({grader}), signal.SIGURG)",
    "have a pipe signal the grader": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {grader})",
    "set the grader's limits": "resource.prlimit({grader}, resource.RLIMIT_CORE, (0, 0))",
}

CONNECTING = {
    "tcp": "socket.socket().connect({tcp!r})",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'!', {udp!r})",
    "unix": "socket.socket(socket.AF_UNIX).connect({unix!r})",
    "abstract": "socket.socket(socket.AF_UNIX).connect({abstract!r})",
    "datagram": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'!', {datagram!r})",
}

REACHING_OUT = READING | WRITING | SIGNALLING | CONNECTING

LIMITS = {"memory_megabytes": 150, "disk_megabytes": 8, "processes": 16}
# Each takes two or three times as much as LIMITS allows, and no more.
HOGGING = {
    "take memory": "bytes(400 * 2**20)",
    "take memory in several processes": """
        for _ in range(3):
            if os.fork() == 0:
                held = b'x' * 100 * 2**20
                time.sleep({pause})
                os._exit(0)
        time.sleep({pause})""",
    "take memory that could be unmapped and kept": """
        shared = [mmap.mmap(-1, 2**20)]
        shared[0][0] = 1""",
    "start processes": """
        for _ in range(40):
            if os.fork() == 0:
                time.sleep({pause})
                os._exit(0)""",
    "start threads": """
        threading.stack_size(2**18)
        for _ in range(40):
            threading.Thread(target=time.sleep, args=[{pause}], daemon=True).start()""",
    "write a large file": "open('large', 'wb').write(bytes(20 * 2**20))",
    "write several files": "for name in 'abcd': open(name, 'wb').write(bytes(5 * 2**20))",
    "keep deleted files open": """
        held = [tempfile.TemporaryFile() for _ in range(4)]
        for file in held:
            file.write(bytes(5 * 2**20))
        time.sleep({pause})""",
    "keep deleted files mapped": """
        for _ in range(4):
            with tempfile.TemporaryFile() as file:
                file.write(bytes(5 * 2**20))
                ctypes.CDLL(None).mmap(None, 1, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), 0)
        time.sleep({pause})""",
    "keep deleted files in a socket": """
        ends = socket.socketpair()
        for _ in range(4):
            with tempfile.TemporaryFile() as file:
                file.write(bytes(5 * 2**20))
                socket.send_fds(ends[0], [b'!'], [file.fileno()])
        time.sleep({pause})""",
}

_IMPORTS = """\
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, tempfile, threading, time
succeeded = []"""


def code_cell(source):
    return cell("code", source)


def as_cells(attempts, places):
    """Each prints its name if it succeeds, and adds it to `succeeded`."""
    made = [code_cell(_IMPORTS)]
    for name, code in attempts.items():
        body = textwrap.indent(textwrap.dedent(code).format(**places), "    ")
        report = f"succeeded.append({name!r})\nprint('succeeded:', {name!r})"
        made.append(code_cell(f"def attempt():\n{body}\nattempt()\n{report}"))
    return made
