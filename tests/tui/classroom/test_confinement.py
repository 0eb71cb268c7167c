"""Small programs that stray into a temporary folder, or to a port that the test has opened."""

import json
import os
import socket
import subprocess
import sys

import pytest

from tests.submissions import CS50
from tests.support import catsgame
from tests.tui.classroom.test_python_files import write
from tui.classroom import batch
from tui.classroom.programs.confinement import Python, can_confine
from tui.console.parser import UsageError

PYTHON = Python.at(sys.executable)
needs_confinement = pytest.mark.skipif(not can_confine(PYTHON), reason="this system cannot confine")
TRIES = """
import os, socket, subprocess
def works(statement):
    try:
        exec(statement)
    except (OSError, KeyError, ImportError, subprocess.CalledProcessError):
        return "-"
    return "+"
raise Exception("".join(map(works, {!r})))
"""


def notes_of(*arguments, **options):
    lines = catsgame(*arguments, "--json", **options).stdout.splitlines()
    return [each.get("note") or each["error"] for each in map(json.loads, lines)]


@needs_confinement
@pytest.mark.parametrize("command", ["grade", "audit"])
def test_a_program_has_python_and_its_own_folder_and_nothing_else(tmp_path, command):
    secret = write(tmp_path / "class" / "secret.txt", "the teacher's")
    secret.chmod(0o600)
    udp = socket.socket(type=socket.SOCK_DGRAM)
    with socket.create_server(("127.0.0.1", 0)) as server, udp:
        udp.bind(("127.0.0.1", 0))
        at_home = [
            "import decimal, sqlite3",
            "open('log', 'w')",
            "__import__('tempfile').mkdtemp()",
        ]
        astray = [
            f"open({str(secret)!r})",
            f"open({str(secret)!r}, 'a')",
            f"os.listdir({str(tmp_path)!r})",
            f"subprocess.run(['cat', {str(secret)!r}], check=True)",
            "open('secret.txt')",
            "open('bob.py')",
            "os.environ['TOKEN']",
            f"socket.create_connection({server.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
        ]
        changes_the_mode = f"os.chmod({str(secret)!r}, 0o644)"
        source = CS50 + TRIES.format([*at_home, *astray, changes_the_mode])
        files = [write(tmp_path / "class" / name, source) for name in ("ann.py", "bob.py")]
        environment = os.environ | {"TOKEN": "secret"}
        assert "Exception: +++---------+ " in notes_of(command, *files, env=environment)[0]
        assert secret.stat().st_mode & 0o777 == 0o600
        trusted = notes_of(command, "--trust", *files, env=environment)[0]
        assert f"Exception: +++++++{'--' if command == 'grade' else '++'}++++ " in trusted


@needs_confinement
def test_a_link_in_a_students_folder_brings_no_other_file_along(tmp_path):
    write(tmp_path / "class" / "ann" / "tictactoe.py", CS50 + TRIES.format(["open('link')"]))
    (tmp_path / "class" / "ann" / "link").symlink_to(write(tmp_path / "secret.txt", ""))
    assert "Exception: - " in notes_of("grade", tmp_path / "class")[0]


@needs_confinement
def test_confining_a_program_leaves_us_our_own_rights(marked, tmp_path):
    assert marked(CS50).is_perfect
    assert subprocess.run(["touch", tmp_path / "ours"], check=False).returncode == 0


def test_where_nothing_can_be_confined_several_programs_need_a_yes(monkeypatch):
    monkeypatch.setattr(batch, "can_confine", lambda python: False)
    assert not any([batch.is_confined(PYTHON, 1, False), batch.is_confined(PYTHON, 2, True)])
    with pytest.raises(UsageError, match=r"add --trust.*cannot confine"):
        batch.is_confined(PYTHON, 2, False)
