"""Which paths confined code may read: Python, its libraries and the kit, less the secrets."""

import site
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import wordlabs

_SYSTEM = [
    *("/bin", "/lib", "/lib64", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"),
    *("/etc/mime.types", "/dev/random", "/dev/urandom", "/dev/zero"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
    # scikit-learn counts the cores by these, and fails if it can see them but not read them.
    "/sys/fs/cgroup/cpu.max",
    *("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "/sys/fs/cgroup/cpu/cpu.cfs_quota_us"),
]
# Not all of share/: nbgrader's exchange, with everyone's work, is in /usr/local/share by default.
_SHARED = ("fontconfig", "fonts", "locale", "matplotlib", "nltk_data", "zoneinfo")
_IN_A_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg", *(f"share/{name}" for name in _SHARED))
_INSTRUCTORS_PACKAGES = ("autograder", "solutions")


def roots() -> list[Path]:
    """Where to look. Only parts of a prefix are taken, since one may be a home folder."""
    prefixes = {"/usr", "/usr/local", sys.prefix, sys.base_prefix}
    paths: list[str | Path] = [
        *_SYSTEM,
        *(Path(prefix, part) for prefix in prefixes for part in _IN_A_PREFIX),
        *_package_folders(),
        Path(wordlabs.__file__).parent,
    ]
    return sorted({Path(path).resolve() for path in paths if Path(path).exists()})


def _package_folders() -> set[Path]:
    on_path = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    return set(map(Path, [*site.getsitepackages([sys.prefix, sys.base_prefix]), *on_path]))


def installed_secrets() -> list[Path]:
    """The instructor's packages wherever they are installed, and a checkout as a whole."""
    home = Path(__file__).parents[2]
    found = [
        folder / name for folder in {home, *_package_folders()} for name in _INSTRUCTORS_PACKAGES
    ]
    if (home / "source").is_dir():
        found.append(home)
    return [path.resolve() for path in found if path.exists()]


def carve(paths: Iterable[Path], secrets: list[Path]) -> Iterator[tuple[Path, bool]]:
    """`paths` less `secrets`, each with whether its files may be read, or only listed.

    Landlock can only grant, so a folder that holds a secret is granted entry by entry. One of
    `paths` that lies within a secret, as a course's .venv does, is granted all the same.
    """
    holders = {parent for secret in secrets for parent in secret.parents}
    for path in paths:
        if path in secrets:
            continue
        if path in holders:
            # Listing can't be granted without the folders below, so only where importing needs it.
            if path in {Path(entry).resolve() for entry in sys.path}:
                yield path, False
            # A rule on a link would open up wherever it leads.
            yield from carve((p for p in path.iterdir() if not p.is_symlink()), secrets)
        else:
            yield path, True
