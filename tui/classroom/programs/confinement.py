"""Keeping a program to Python and its own folder, with no network and none of our environment.

On Linux the rules bind only the thread that asks for them and what that starts, so each program is
started from a thread of its own.
"""

import json
import mimetypes
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

CHILD_FOLDER = Path(__file__).parents[1] / "child"
WHERE_IT_IS = """
import json, site, sys
assert sys.version_info >= (3, 9)
parts = "bin", "lib", "lib64", "share", "Python", "Python3", "Resources", "pyvenv.cfg"
own = [f"{root}/{part}" for root in (sys.prefix, sys.base_prefix) for part in parts]
libraries = [*own, *site.getsitepackages(), site.getusersitepackages()]
print(json.dumps([sys.executable, site.getuserbase(), libraries]))
"""
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share", "/nix/store", "/opt/homebrew/Cellar", "/usr/local/Cellar"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/timezone", "/sys/devices/system/cpu"),
    *("/dev/random", "/dev/urandom", "/dev/zero", *mimetypes.knownfiles),
)
"""The system's files and folders that Python and its libraries need to read."""
KEPT_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "TZ")
MACOS_PROFILE = """(version 1) (deny default) (import "system.sb") (deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal (target same-sandbox))
(allow file-read* {readable}) (allow file-read* file-write* {own})"""
TRIAL = """
import os
try: os.listdir("..")
except PermissionError: print("confined")
"""


class Python(NamedTuple):
    """An installed Python."""

    executable: str
    user_base: str
    libraries: list[str]

    @classmethod
    def at(cls, path: str) -> "Python":
        """Run this Python to learn where it is installed, even behind a version manager's shim.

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
        own = {"HOME": str(self.folder), "TMPDIR": str(self.folder), "USER": "student"}
        return kept | own | {"PATH": path, "PYTHONUSERBASE": self.python.user_base}

    @property
    def _readable(self) -> set[Path]:
        paths = (*SYSTEM, *self.python.libraries, self.python.executable, str(CHILD_FOLDER))
        return {Path(path).resolve() for path in paths if os.path.exists(path)}

    def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
        if sys.platform == "darwin":
            readable, own = _subpaths(self._readable), _subpaths({self.folder.resolve()})
            profile = MACOS_PROFILE.format(readable=readable, own=own)
            return subprocess.Popen(["/usr/bin/sandbox-exec", "-p", profile, *command], **options)
        if sys.platform != "linux":
            raise OSError("that needs Linux or macOS")
        from tui.classroom.programs.linux import confine_this_thread

        with ThreadPoolExecutor(1) as thread:  # Its one thread does both, and then ends.
            thread.submit(confine_this_thread, self.folder, self._readable).result()
            return thread.submit(lambda: subprocess.Popen[bytes](command, **options)).result()


def _subpaths(paths: set[Path]) -> str:
    return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in paths)


def why_not_confined(python: Python) -> str:
    """Try the confinement. Return the cause if it does not work, and otherwise nothing.

    This Python must start when it is confined, and fail to list the folder around its own.
    """
    with TemporaryDirectory(prefix="catsgame-") as folder:
        (own := Path(folder, "own")).mkdir()
        confinement, pipe = Confinement(python, own), subprocess.PIPE
        command = [python.executable, "-c", TRIAL]
        try:
            output, errors = confinement.start(
                command, cwd=own, env=confinement.environment, stdout=pipe, stderr=pipe
            ).communicate()
        except Exception as error:  # Each library has its own errors, even when it is imported.
            return str(error) or repr(error)
    last_words = " ".join(errors.decode(errors="replace").split())[-300:]
    return "" if b"confined" in output else last_words or "a trial program was not held back"
