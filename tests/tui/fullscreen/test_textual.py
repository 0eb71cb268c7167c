"""The full screen keeps to what Textual promises."""

import ast
import tomllib
from importlib.metadata import distribution, version

from tests.support import ROOT

FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef


def private_names(path):
    """Those that a file uses but does not define, and the private modules that it imports."""
    nodes = list(ast.walk(ast.parse(path.read_text())))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.name for node in nodes if isinstance(node, FUNCTIONS)}
    own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    names = {node.attr for node in attributes} - own - {"_replace", "_asdict", "_fields"}
    names |= {node.module.split(".")[-1] for node in nodes if isinstance(node, ast.ImportFrom)}
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


def test_only_the_driver_uses_private_names():
    files = (ROOT / "tui/fullscreen").rglob("*.py")
    assert [path.name for path in files if private_names(path)] == ["posix_driver.py"]


def test_no_screen_or_widget_takes_a_private_name_of_textuals_for_its_own():
    def defined_in(paths):
        nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text()))]
        names = {node.name for node in nodes if isinstance(node, FUNCTIONS)}
        names |= {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        return {name for name in names if name.startswith("_") and not name.startswith("__")}

    bases = ("app", "screen", "widget", "dom", "message_pump", "widgets/_static")
    theirs = [distribution("textual").locate_file(f"textual/{name}.py") for name in bases]
    ours = {*(ROOT / "tui/fullscreen").rglob("*.py")} - {ROOT / "tui/fullscreen/posix_driver.py"}
    assert defined_in(ours) & defined_in(theirs) == set()


def test_users_get_the_textual_that_the_tests_run_on():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert f"textual=={version('textual')}" in project["dependencies"]
