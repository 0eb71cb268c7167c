"""The examples in the README and the manual are run. `...` stands for any text."""

import doctest
import os
import re
import shlex
import subprocess
from functools import cache

import pytest

from tests.support import ROOT, catsgame
from tests.terminal import SCRIPTS
from tui.cli.commands import COMMANDS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def pages_with(kind):
    return [pytest.param(page, id=page.name) for page in PAGES if f"```{kind}" in page.read_text()]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, tmp_path):
    (tmp_path / "ttt.py").symlink_to(ROOT / "ttt.py")
    env = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}

    @cache
    def output_of(command):
        if command.startswith("catsgame "):
            done = catsgame(*shlex.split(command)[1:], cwd=tmp_path)
        else:
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True
            )
        assert done.stderr == "", command
        return done.stdout

    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            output = output_of(command)
            is_as_shown = doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS)
            assert is_as_shown, f"{command}\n{output}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted


def test_every_link_leads_somewhere():
    links = [
        page.parent / to for page in PAGES for to in re.findall(r"\]\((.+?)\)", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_synopsis_has_the_flags_that_the_command_has(command):
    manual = (ROOT / "docs" / "commands.md").read_text()
    start = f"catsgame {command or '['}"
    [synopsis] = (line for line in manual.splitlines() if line.startswith(start))
    help_text = catsgame(*command.split(), "--help").stdout
    in_the_help = {*re.findall(r"^  (--\w+|-o\b)", help_text, re.MULTILINE)}
    assert {*re.findall(r"--\w+|-o\b", synopsis)} == in_the_help - {"--db", "--version"}


def test_every_file_and_folder_that_the_architecture_names_exists():
    names = re.findall(r"`([\w/]+(?:/|\.py|\.tcss))`", (ROOT / "docs/architecture.md").read_text())
    folders = (ROOT / name for name in ("engine", "storage", "tui", "tests"))
    paths = [path for folder in folders for path in (folder, *folder.rglob("*"))]
    assert len(names) > 50
    assert [name for name in names if not any(path.match(name) for path in paths)] == []
