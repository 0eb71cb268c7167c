"""ttt.py, solve and tree."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from xml.etree import ElementTree

import psutil
import pytest

from tests import reference
from tests.support import ROOT, assert_refused, catsgame, installed, json_lines
from tests.terminal import CATSGAME, SCRIPTS, Terminal, WarmTerminal
from tui.cli.commands import COMMANDS
from tui.teaching.tree_pictures import LEGEND


def ttt(*arguments, cwd):
    """On a Python that can see no installed package."""
    command = [sys.executable, "-S", ROOT / "ttt.py", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("layout", "answer"),
    [
        ("x_ox_o___", "6\nbest move is lower-left\nx wins in 1 move\n"),
        ("X.O/X.O/...", "6\nbest move is lower-left\nx wins in 1 move\n"),
        ("xoxxooox_", "8\nbest move is lower-right\ndraw in 1 move\n"),
        ("--------x", "4\nbest move is center\ndraw in 8 moves\n"),
        ("xxxooxoox", "-1\nthe game is over\nx has won\n"),
        ("xoxxoooxx", "-1\nthe game is over\ndraw\n"),
    ],
)
def test_the_answer_file(tmp_path, layout, answer):
    done = ttt("answer.txt", layout, cwd=tmp_path)
    assert (done.returncode, done.stdout, (tmp_path / "answer.txt").read_text()) == (
        0,
        answer,
        answer,
    )


def test_the_installed_ttt(tmp_path):
    done = subprocess.run([SCRIPTS / "ttt", "a", "x_ox_o___"], cwd=tmp_path, capture_output=True)
    assert done.stdout.startswith(b"6\n")
    assert os.access(ROOT / "ttt.py", os.X_OK)


@pytest.mark.first_run
def test_ttt_refuses_and_leaves_the_files_alone(tmp_path, own_home):
    (tmp_path / "answer.txt").write_text("from before")
    assert_refused(ttt("x_ox_o___", "answer.txt", cwd=tmp_path), "swapped")
    assert_refused(ttt("answer.txt", "o_oxxx_o_", cwd=tmp_path), "O moved after X had won")
    assert_refused(ttt("answer.txt", cwd=tmp_path), "an answer file and a layout")
    assert_refused(ttt("no/answer", "_" * 9, cwd=tmp_path), "cannot write 'no/answer'", status=1)
    assert set(tmp_path.iterdir()) == {tmp_path / "answer.txt", own_home}
    assert (tmp_path / "answer.txt").read_text() == "from before"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["solve", "x________"], ["textual", "sqlalchemy"]),
        (["--help"], ["textual", "sqlalchemy"]),
        (["--plain"], ["textual"]),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    loaded = installed(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "engine.rules.in_a_row" in loaded
    assert not any(name in loaded for name in unwanted)


def test_solve_json():
    [answer] = json_lines("solve", "--json", "x_ox_o___")
    assert (answer.pop("nodes") >= 0, answer.pop("seconds") >= 0) == (True, True)
    assert answer.pop("moves")[0] == {"cell": 1, "final_state": "o", "moves_to_end": 2}
    assert answer == {
        "layout": "x_ox_o___", "board": "3x3k3", "to_move": "x", "proven": True,
        "final_state": "x", "moves_to_end": 1, "best_move": 6, "best_moves": [6],
        "reason": "finishes the left column",
    }  # fmt: skip


def test_solve_a_finished_board_and_quickly():
    [over] = json_lines("solve", "--json", "xxxoo____")
    assert [over[key] for key in ("to_move", "best_move", "best_moves", "moves")] == [
        None,
        -1,
        [],
        [],
    ]
    [quick] = json_lines("solve", "--board", "4x4k3", "--quick", "--json", "-" * 16)
    assert (quick["proven"], quick["final_state"], quick["moves_to_end"]) == (True, "x", 5)
    assert quick.keys().isdisjoint({"moves", "best_moves"})


def test_solve_reads_lines_and_goes_on_past_bad_ones():
    layouts = reference.every_layout()[::40]
    typed = "\ufeff" + "\r\n".join([*layouts, "", "o________", "x" * 5000, "----x----"])
    done = catsgame("solve", "--json", "-", input=typed)
    *good, bad, long, last = map(json.loads, done.stdout.splitlines())
    assert [each["best_moves"] for each in good] == list(map(reference.best_moves, layouts))
    assert (bad["layout"], "X moves first" in bad["error"]) == ("o________", True)
    assert ("at most" in long["error"], last["layout"], done.returncode) == (True, "____x____", 2)


def test_a_leading_dash_is_not_a_flag():
    assert json_lines("solve", "----x----", "--json")[0]["layout"] == "____x____"
    assert (
        json_lines("tree", "-ox------", "--format", "json")[0]["nodes"][0]["layout"] == "_ox______"
    )


def test_what_time_leaves_unproven_is_null():
    [answer] = json_lines("solve", "--json", "--board", "9x9", "--time", "0.05", "empty")
    assert answer["proven"] is False
    assert {answer[key] for key in ("final_state", "moves_to_end", "best_move", "best_moves")} == {
        None
    }
    assert answer["likely_move"] in range(81)
    assert "unproven" in catsgame("solve", "--board", "9x9", "--time", "0.05", "empty").stdout


def test_a_long_search_shows_progress_and_ctrl_c_ends_it():
    with WarmTerminal("solve", "--board", "9x9", "empty") as terminal:
        terminal.wait_for("Searching")
        terminal.press("\x03")
        assert terminal.finish() == 130
        assert terminal.text.split()[-2:] == ["catsgame:", "interrupted"]
        assert not terminal.screen.cursor.hidden


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "o________"], "X moves first"),
        (["solve", "--board", "21x21", "_"], "sides run from 3 to 20"),
        (["solve", "--time", "nan", "_" * 9], "seconds above 0"),
        (["solve"], "LAYOUT"),
        (["solve", "_" * 16], "--board"),
        (["tree", "-o", "tree.png"], ".svg"),
        (["tree", "--depth", "-1"], "whole number"),
        (["solve", "--moves", "a1 a1"], "move 2 is a1"),
        (["solve", "--moves", "a1", "x________"], "either"),
        (["match", "perfect", "human"], "is not one of"),
        (["match", "--board", "ultimate", "perfect", "classic"], "only on 3x3"),
        (["--player", "Ann", "--rival", "ann"], "the same person"),
        (["--rival", "Bob", "--opponent", "level1"], "second person"),
        (["--player", "a\x1b"], "control character"),
        (["slove"], "is not a command"),
        (["--opponent", "classic", "--board", "4x4"], "only on 3x3"),
        ([], "--plain"),
    ],
)
def test_wrong_calls(arguments, cause):
    assert_refused(catsgame(*arguments), cause)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples(command):
    assert f"examples:\n  catsgame {command}".strip() in catsgame(*command.split(), "--help").stdout


def test_version():
    assert catsgame("--version").stdout == f"catsgame {version('catsgame')}\n"


def test_tree_json():
    [tree] = json_lines("tree", "--format", "json")
    layouts = {node["layout"] for node in tree["nodes"]}
    assert (tree["positions"], len(layouts), tree["games"]) == (765, 765, 26_830)
    assert tree["edges"] == sum(len(set(node["children"]) & layouts) for node in tree["nodes"])
    for node in tree["nodes"]:
        assert (node["final_state"], node["moves_to_end"]) == reference.value(node["layout"])


def test_tree_table_dot_and_svg(tmp_path):
    assert "5,478 positions, 16,167 edges, 255,168 games.\nNo symmetry" in (
        catsgame("tree", "--symmetry", "none").stdout
    )
    assert catsgame("tree", "--format", "dot", "--depth", "2").stdout.count(" -> ") == 15
    catsgame("tree", "--depth", "3", "-o", tmp_path / "tree.svg")
    picture = ElementTree.parse(tmp_path / "tree.svg")
    assert (len(picture.findall("{*}g")) - len(LEGEND), len(picture.findall("{*}path"))) == (54, 81)


@pytest.mark.parametrize(
    ("call", "status"),
    [("solve empty >&-", 0), ("--plain <&-", 0), ("audit random --side x > >(:)", 1)],
)
def test_a_closed_stream_is_no_crash_and_keeps_the_status(call, status):
    done = subprocess.run(["bash", "-c", f'"$0" {call}', CATSGAME], capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")


def test_a_closed_pipe_ends_a_command_quietly():
    command = [CATSGAME, "tree", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


AS_ON_WINDOWS = """
import errno, os, stat, sys, tui.cli
def write(number, data, really=os.write):
    if stat.S_ISFIFO(os.fstat(number).st_mode):
        raise OSError(errno.EINVAL, "Invalid argument")
    return really(number, data)
os.write = write
sys.exit(tui.cli.main())
"""


def test_a_pipe_that_is_closed_as_windows_reports_it_ends_a_command_quietly():
    done = subprocess.run([sys.executable, "-c", AS_ON_WINDOWS, "tree"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_grids_fall_back_to_ascii(encoding):
    drawn = installed("solve", "x___o___x", env=os.environ | {"PYTHONIOENCODING": encoding}).stdout
    assert ("---+---" in drawn, "?" in drawn, drawn.isascii()) == (True, False, True)


def test_completion_in_bash():
    completion = catsgame("completion", "bash").stdout
    for words, offered in {
        "catsgame so": "solve",
        "catsgame tree --sym": "--symmetry",
        "catsgame --side ''": "x",
        "catsgame --opponent ''": "level3",
    }.items():
        script = (
            f"{completion}\nCOMP_WORDS=({words}); "
            'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _shtab_catsgame; echo "${COMPREPLY[@]}"'
        )
        done = subprocess.run(["bash"], input=script, capture_output=True, text=True)
        assert offered in done.stdout.split()


def test_solve_by_moves_on_any_board():
    [by_moves] = json_lines("solve", "--json", "--moves", "a1, center c3")
    assert (by_moves["layout"], by_moves["best_moves"]) == ("x___o___x", [1, 3, 5, 7])
    assert "estimate" not in by_moves
    flags = ("--board", "ultimate", "--time", "0.05", "--moves", "e5 d4")
    for quick in ([], ["--quick"]):
        [answer] = json_lines("solve", "--json", *flags, *quick)
        assert (answer["proven"], answer["best_move"]) == (False, None)
        assert (answer["likely_move"] % 9 < 3, abs(answer["estimate"]) < 1) == (True, True)
    assert "in the top left board" in catsgame("solve", *flags).stdout


@pytest.mark.first_run
def test_match_changes_sides_and_stores_nothing(store):
    assert json_lines(
        "match", "--json", "--board", "4x3k3", "--games", "5", "perfect", "perfect"
    ) == [{"games": 5, "first": 3, "second": 2, "cat": 0, "failures": 0, "x_wins": 5, "o_wins": 0}]
    assert not store.path.exists()


def test_match_shows_progress_and_ctrl_c_ends_it_with_its_workers():
    with Terminal("match", "--board", "9x9", "perfect", "perfect") as terminal:
        terminal.wait_for("perfect 0, cat 0")
        workers = psutil.Process(terminal.process.pid).children()
        terminal.process.kill(signal.SIGINT)
        assert terminal.finish() == 130
    assert workers
    assert "Traceback" not in terminal.text


def test_a_seeded_match_is_the_same_on_any_number_of_cores():
    call = ("match", "--json", "--nodes", "12", "--seed", "1", "--games", "60", "perfect", "level3")
    one_core = {min(os.sched_getaffinity(0))}
    alone = installed(*call, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    assert [json.loads(alone.stdout)] == json_lines(*call)


def test_a_match_whose_worker_is_killed_says_so():
    with Terminal("match", "--board", "9x9", "perfect", "perfect") as terminal:
        terminal.wait_for("perfect 0, cat 0")
        children = psutil.Process(terminal.process.pid).children()
        next(each for each in children if "--multiprocessing-fork" in each.cmdline()).kill()
        terminal.wait_for("a worker process was ended")
