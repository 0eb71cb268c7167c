"""Keeping a program to Python and its own folder, with no network and none of our environment.

On Linux, Landlock guards the files and a seccomp filter the rest. Both bind only the thread that
asks for them and what that starts, so each program is started from a thread of its own.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from errno import EACCES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

CHILD_FOLDER = Path(__file__).parents[1] / "child"
WHERE_IT_IS = """
import json, site, sys
assert sys.version_info >= (3, 9)
parts = "bin", "lib", "lib64", "Python", "Resources", "pyvenv.cfg"
own = [f"{root}/{part}" for root in (sys.prefix, sys.base_prefix) for part in parts]
libraries = [*own, *site.getsitepackages(), site.getusersitepackages()]
print(json.dumps([sys.executable, site.getuserbase(), libraries]))
"""
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share/zoneinfo", "/nix/store", "/opt/homebrew/Cellar", "/usr/local/Cellar"),
    *("/etc/ld.so.cache", "/etc/localtime", "/sys/devices/system/cpu", "/dev/urandom"),
)
"""What Python and its libraries read of the system."""
KEPT_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "TZ")
REFUSED_CALLS = ("socket", "io_uring_setup", "truncate", "keyctl", "request_key", "add_key")
"""The ways to the network, to the user's keys and to a file's length, which Landlock may allow."""
IGNORED_CALLS = (
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "utimensat", "futimesat", "setxattr", "lsetxattr", "fsetxattr"),
    *("removexattr", "lremovexattr", "fremovexattr"),
)
"""The ways to change a file's mode, owner or times, which Landlock does not guard.

They do nothing and report success, since copying a file of one's own uses them.
"""
MACOS_PROFILE = """(version 1) (deny default) (import "system.sb") (deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal (target same-sandbox))
(allow file-read* {readable}) (allow file-read* file-write* {own})"""
TRIAL = """
import sys
try: open(sys.argv[1])
except PermissionError: print("confined")
"""


class Python(NamedTuple):
    """An installed Python."""

    executable: str
    user_base: str
    libraries: list[str]

    @classmethod
    def at(cls, path: str) -> "Python":
        """Ask it where it is, which also sees through a version manager's shim.

        Raise OSError, ValueError or SubprocessError unless it is Python 3.9 or later.
        """
        with TemporaryDirectory(prefix="catsgame-") as empty:  # No student's file may be imported.
            command = [path, "-E", "-c", WHERE_IT_IS]
            done = subprocess.run(command, input=b"", capture_output=True, timeout=60, cwd=empty)
        return cls(*json.loads(done.stdout))


class Confinement(NamedTuple):
    python: Python
    folder: Path
    """The one folder that the program may write in."""

    @property
    def environment(self) -> dict[str, str]:
        path = os.pathsep.join([os.path.dirname(self.python.executable), os.defpath])
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        homes = dict.fromkeys(("HOME", "TMPDIR"), str(self.folder))
        return kept | homes | {"PATH": path, "PYTHONUSERBASE": self.python.user_base}

    @property
    def _readable(self) -> set[Path]:
        paths = (*SYSTEM, *self.python.libraries, self.python.executable, str(CHILD_FOLDER))
        return {Path(path).resolve() for path in paths if os.path.exists(path)}

    def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
        if sys.platform == "darwin":
            readable, own = _subpaths(self._readable), _subpaths({self.folder.resolve()})
            profile = MACOS_PROFILE.format(readable=readable, own=own)
            return subprocess.Popen(["/usr/bin/sandbox-exec", "-p", profile, *command], **options)
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(self._start_on_linux, command, options).result()

    def _start_on_linux(
        self, command: list[str], options: Mapping[str, Any]
    ) -> subprocess.Popen[bytes]:
        import pyseccomp
        from py_landlock import AccessFs, Landlock

        reading = AccessFs.READ_FILE | AccessFs.EXECUTE
        writing = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
        changing = (
            AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
        )
        files = Landlock(strict=False).add_path_rule(os.devnull, access=writing)
        files.add_path_rule(
            self.folder, access=writing | changing | AccessFs.READ_DIR | AccessFs.REFER
        )
        for path in self._readable:
            files.add_path_rule(
                path, access=reading | AccessFs.READ_DIR if path.is_dir() else reading
            )
        files.apply()

        calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        for name in REFUSED_CALLS:
            calls.add_rule(pyseccomp.ERRNO(EACCES), name)
        for name in IGNORED_CALLS:
            with suppress(OSError):  # An older libseccomp does not know the newest of them.
                calls.add_rule(pyseccomp.ERRNO(0), name)
        calls.load()
        return subprocess.Popen(command, **options)


def _subpaths(paths: set[Path]) -> str:
    return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in paths)


def can_confine(python: Python) -> bool:
    """Try it: this Python must start when it is confined, and fail to read a file outside."""
    with TemporaryDirectory(prefix="catsgame-") as folder, suppress(Exception):
        (own := Path(folder, "own")).mkdir()
        (outside := Path(folder, "outside")).touch()
        confinement, pipe = Confinement(python, own), subprocess.PIPE
        command = [python.executable, "-c", TRIAL, str(outside)]
        process = confinement.start(
            command, cwd=own, env=confinement.environment, stdout=pipe, stderr=pipe
        )
        return b"confined" in process.communicate()[0]
    return False
