"""Keeps a notebook's processes within the limits, in a way that a busy machine can't sway.

Time spent waiting for a core is not counted. Processor time is, and so is time spent asleep.
"""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from autograder.settings import Limits

TICK = 0.1
_SECONDS_BETWEEN_MAPS = 1
_MAX_FILES, _MAX_DEPTH = 10_000, 100
# A process that starts and ends between two looks is never seen, so starts are counted too.
_STARTS_PER_PROCESS = 16


class Stopped(Exception):
    """The process has ended, or had to be ended. The message completes "it was stopped: ..."."""


class Watch:
    def __init__(self, pid: int, scratch: Path, limits: Limits, confined: bool) -> None:
        self._pid, self._scratch, self._limits = pid, scratch, limits
        self._confined = confined
        self._cpu_seen: dict[int, float] = {}
        self._starts = self._given_bytes = self._nameless_bytes = 0
        self._nameless_due = time.monotonic() + TICK
        self._mapped_due = time.monotonic() + _SECONDS_BETWEEN_MAPS
        self._most_free = shutil.disk_usage(scratch).free
        self.begin(0)

    def begin(self, seconds: float) -> None:
        """Start the clock for one step."""
        self._allowed, self._starts_before = seconds, self._starts
        self.spent = 0.0
        self._has_looked = False

    def excuse_files(self) -> None:
        """What is in the folder now was put there by the grader."""
        with contextlib.suppress(Stopped):
            self._given_bytes = _bytes_in(self._scratch)

    def tick(self, waits_for_us: Callable[[], bool]) -> None:
        """Take one look. A process is not charged for sleeping until the grader answers it."""
        cpu, states = 0.0, set()
        members = self._members()
        for process in members:
            with contextlib.suppress(psutil.Error), process.oneshot():
                used = sum(process.cpu_times()[:2])
                cpu += used - self._cpu_seen.get(process.pid, 0)
                self._cpu_seen[process.pid] = used
                states.add(status := process.status())
                # Threads that outlive the main one could hold files and memory unseen.
                if status == psutil.STATUS_ZOMBIE:
                    process.kill()
        asleep = not cpu and psutil.STATUS_RUNNING not in states and states != {"disk-sleep"}
        # The first look can't tell this step's time from that of the quick steps before it.
        if self._has_looked:
            self.charge(TICK if asleep and not waits_for_us() else cpu)
        self._has_looked = True
        self._check_memory(members)
        self._check_disk()

    def charge(self, seconds: float) -> None:
        self.spent += seconds
        if self.spent > self._allowed:
            raise Stopped(f"it was still running after {self._allowed:g} seconds")

    def may_start(self) -> bool:
        self._starts += 1
        limit = self._limits.processes
        if self._starts >= limit:
            members = self._members()
            # One that has ended keeps its id until its parent asks after it.
            starts = max(self._starts - self._starts_before, len(members))
            too_often = starts > limit * _STARTS_PER_PROCESS
            if too_often or sum(map(_threads, members)) >= limit:
                raise Stopped(f"it started more than {limit} processes or threads")
        return True

    def may_signal(self, target: int) -> bool:
        return target in (0, -self._pid) or (target > 0 and _group(target) == self._pid)

    def finish(self) -> None:
        """End a step, so that the next is not blamed for what it left running or wrote."""
        if self._starts > self._starts_before:
            for process in self._members():
                if process.pid != self._pid:
                    with contextlib.suppress(psutil.Error):
                        process.kill()
        self._check_disk()

    def _members(self) -> list[psutil.Process]:
        pids = [self._pid]
        # We are told of each process that confined code starts.
        if sys.platform == "linux" and (self._starts or not self._confined):
            pids = [pid for pid in psutil.pids() if _group(pid) == self._pid]
        members = []
        for pid in pids:
            with contextlib.suppress(psutil.Error):
                members.append(psutil.Process(pid))
        return members

    def _check_memory(self, members: list[psutil.Process]) -> None:
        # On Linux the kernel caps each process, which leaves only the sum of several to watch.
        if len(members) == 1 and sys.platform == "linux":
            return
        total = 0
        for process in members:
            with contextlib.suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
        if total > self._limits.memory_megabytes * 2**20:
            raise Stopped("it ran out of memory")

    def _check_disk(self) -> None:
        # Too slow to do after each of many quick steps.
        if self._confined and time.monotonic() >= self._nameless_due:
            self._nameless_due = time.monotonic() + TICK
            sizes: dict[int, int] = {}
            with_maps = self._maps_are_due()
            for process in self._members():
                sizes |= _deleted_but_held(process.pid, self._scratch, with_maps)
            self._nameless_bytes = sum(sizes.values())
        used = _bytes_in(self._scratch) - self._given_bytes + self._nameless_bytes
        if used >= self._limits.disk_megabytes * 2**20:
            raise Stopped(f"it wrote more than {self._limits.disk_megabytes} MB of files")

    def _maps_are_due(self) -> bool:
        """Listing what Keras maps takes milliseconds, so it can wait unless the disk is filling."""
        free = shutil.disk_usage(self._scratch).free
        self._most_free = max(self._most_free, free)
        is_filling = self._most_free - free > self._limits.disk_megabytes * 2**20 / 2
        if due := is_filling or time.monotonic() >= self._mapped_due:
            self._mapped_due = time.monotonic() + _SECONDS_BETWEEN_MAPS
        return due


def _group(pid: int) -> int | None:
    try:
        return os.getpgid(pid)
    except OSError:
        return None


def _threads(process: psutil.Process) -> int:
    try:
        return process.num_threads() if process.status() != psutil.STATUS_ZOMBIE else 0
    except psutil.Error:
        return 0


def _bytes_in(folder: Path) -> int:
    total, count, waiting = 0, 0, [(str(folder), 0)]
    while waiting:
        path, depth = waiting.pop()
        if depth > _MAX_DEPTH:
            raise Stopped(f"it made folders more than {_MAX_DEPTH} deep")
        try:
            for entry in os.scandir(path):
                count += 1
                if count > _MAX_FILES:
                    raise Stopped(f"it made more than {_MAX_FILES:,} files")
                with contextlib.suppress(FileNotFoundError):
                    total += entry.stat(follow_symlinks=False).st_size
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, depth + 1))
        except FileNotFoundError:
            pass
        except OSError as error:
            raise Stopped(f"it made a folder that can't be measured ({error.strerror})") from error
    return total


def _deleted_but_held(pid: int, folder: Path, with_maps: bool) -> dict[int, int]:
    """The sizes, by inode, of files that have lost their names and still take up room."""
    sizes = {}
    with contextlib.suppress(OSError):
        mapped = _deleted_but_mapped(pid, folder) if with_maps else set()
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(OSError):
                if (status := link.stat()).st_nlink == 0:
                    sizes[status.st_ino] = status.st_size
        # The second look passes over a file that was simply closed meanwhile.
        if (unknown := mapped - sizes.keys()) and unknown & _deleted_but_mapped(pid, folder):
            raise Stopped("it kept a deleted file that can't be measured")
    return sizes


def _deleted_but_mapped(pid: int, folder: Path) -> set[int]:
    lines = Path(f"/proc/{pid}/maps").read_bytes().split(b"\n")
    deleted = (line for line in lines if line.endswith(b" (deleted)") and bytes(folder) in line)
    return {int(line.split()[4]) for line in deleted}
