"""Confines the calling process for good, with Landlock and seccomp. Linux only.

Neither needs a privilege or a user namespace, so root and ordinary users are confined alike.
"""

import ctypes
import os
import resource
from pathlib import Path

from py_landlock import AccessFs
from py_landlock import landlock_sys as landlock
from py_landlock.abi import get_supported_fs, get_supported_scope
from py_landlock.prctl import set_no_new_privs

from autograder.run import readable, syscalls

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.EXECUTE
_ON_FILES = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.EXECUTE | AccessFs.TRUNCATE
_CAPABILITY_VERSION_3 = 0x20080522
_DAC_OVERRIDE_AND_READ_SEARCH = 0b110
_CapabilityHeader, _Capabilities = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6


# A path, and what may be done within it.
_Grant = tuple[str, int]


class Confinement:
    """Prepared once, before any fork, and then entered by each process that runs a notebook."""

    def __init__(self, scratch_root: Path, also_read: list[Path], secrets: list[Path]) -> None:
        abi = landlock.get_abi_version()
        handled = get_supported_fs(abi)
        self._handled = landlock.RulesetAttr(handled, 0, get_supported_scope(abi))
        # A program that may be run but not read would hide its process from the grader.
        self._everything = int(
            handled & ~(AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK | AccessFs.EXECUTE)
        )
        roots = [*readable.roots(), *(p.resolve() for p in also_read if p.exists())]
        # Cutting out the secrets can take hundreds of rules, so that layer is made only once.
        # The second layer, made for each process, narrows the temporary folder to its own part.
        self.shared_layer = self._ruleset(self._grants(roots, secrets), str(scratch_root))
        self._own_grants = self._grants(roots, [scratch_root.parent])
        self._filter = syscalls.program(may_listen=False)

    def enter(self, scratch: str, may_listen: bool) -> int:
        """Returns the descriptor on which the grader must answer (`syscalls.answer`)."""
        instructions = syscalls.program(may_listen) if may_listen else self._filter
        set_no_new_privs()
        own_layer = self._ruleset(self._own_grants, scratch)
        for layer in (self.shared_layer, own_layer):
            landlock.restrict_self(layer, None)
            # Left open, it would let this process add rules for those that come after it.
            os.close(layer)
        _drop_capabilities()
        return syscalls.install(instructions)

    def _grants(self, roots: list[Path], secrets: list[Path]) -> list[_Grant]:
        carved = readable.carve(roots, [path.resolve() for path in secrets])
        wanted = [(path, _READ if whole else AccessFs.READ_DIR) for path, whole in carved]
        return [
            (str(path), int(access if path.is_dir() else access & _ON_FILES))
            for path, access in [*wanted, (Path(os.devnull), self._everything)]
        ]

    def _ruleset(self, grants: list[_Grant], scratch: str) -> landlock.RulesetFd:
        ruleset = landlock.create_ruleset(self._handled)
        for path, access in [*grants, (scratch, self._everything)]:
            descriptor = os.open(path, os.O_PATH)
            landlock.add_rule(ruleset, landlock.PathBeneathAttr(access, descriptor))
            os.close(descriptor)
        return ruleset


def _drop_capabilities() -> None:
    """So that root, too, is bound by the resource limits.

    Root still passes over files' modes, within what Landlock grants: it may be grading with a
    Python or a course that lies in another user's private folder.
    """
    header, held = _CapabilityHeader(_CAPABILITY_VERSION_3, 0), _Capabilities()
    syscalls.libc.capget(header, held)
    kept = held[0] & _DAC_OVERRIDE_AND_READ_SEARCH
    if syscalls.libc.capset(header, _Capabilities(kept, kept)) != 0:
        raise OSError(ctypes.get_errno(), "capabilities could not be dropped")


def cap_resources(memory: int, disk: int, seconds: float) -> None:
    """Limits that the kernel keeps by itself. The grader watches the totals (`watch`)."""
    # Not by pathlib, whose pages each fork would then have to copy.
    sizes = os.open("/proc/self/statm", os.O_RDONLY)
    loaded = int(os.read(sizes, 256).split()[0]) * resource.getpagesize()
    os.close(sizes)
    for kind, wanted in (
        (resource.RLIMIT_AS, loaded + memory),
        (resource.RLIMIT_FSIZE, disk),
        (resource.RLIMIT_CPU, int(seconds) + 1),
        (resource.RLIMIT_NOFILE, syscalls.OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        _, ceiling = resource.getrlimit(kind)
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))
