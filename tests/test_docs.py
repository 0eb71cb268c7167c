"""The examples in the README and the manual are run. `...` stands for any text."""

import doctest
import os
import re
import subprocess

import pytest

from tests.support import ROOT
from tests.terminal import SCRIPTS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def pages_with(kind):
    return [pytest.param(page, id=page.name) for page in PAGES if f"```{kind}" in page.read_text()]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, tmp_path):
    (tmp_path / "ttt.py").symlink_to(ROOT / "ttt.py")
    env = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True
            )
            assert done.stderr == "", command
            assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), (
                f"{command}\n{done.stdout}"
            )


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
