"""Whatever happened to the player's own file, the real command opens it."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.storage.test_database import FORMATS
from tests.storage.test_transfer import CLEAN, FIRST
from tests.support import CAT, HEADER, X_WINS, catsgame, installed, json_lines, run_sql, save
from tests.terminal import CATSGAME, PATIENCE


def exported_ids(**options):
    done = catsgame("export", "-", **options)
    assert done.returncode == 0, done.stderr
    return [line.split(",")[0] for line in done.stdout.splitlines()[1:]]


@pytest.mark.parametrize("kilobytes", [1, 16])
def test_after_a_first_write_that_ran_out_of_room(tmp_path, kilobytes):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1024,) * 2)

    (tmp_path / "a.csv").write_text(CLEAN)
    assert installed("import", tmp_path / "a.csv", preexec_fn=limit_files).returncode == 1
    assert catsgame("import", tmp_path / "a.csv").stdout == "Imported 2 games.\n"


def test_a_file_that_an_earlier_release_left_with_only_a_header(store):
    run_sql(store.path, "BEGIN IMMEDIATE; COMMIT")
    assert store.path.stat().st_size
    assert catsgame("import", "-", input=CLEAN).stdout == "Imported 2 games.\n"


@pytest.mark.first_run
def test_copies_that_start_on_a_new_file_beside_reset_and_import(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    calls = [["--plain", "--opponent", "human", "--board", f"{side}x4"] for side in (4, 5, 6)]
    calls += [["reset", "--yes"], ["import", tmp_path / "a.csv"], ["stats"]]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ExitStack() as stack:
        copies = [stack.enter_context(subprocess.Popen([CATSGAME, *c], **pipes)) for c in calls]
        complaints = [copy.communicate(b"a1\n", PATIENCE)[1] for copy in copies]
    assert [copy.returncode for copy in copies] == [0] * len(calls), complaints
    assert len(exported_ids()) == 5


@pytest.mark.parametrize(
    "spoiled",
    ["moves = 'zz'", "opponent = 'bob'", "started_at = '2026-03-01 10:00'"],
)
def test_one_bad_game_is_named_and_the_others_play_list_and_export(store, spoiled):
    save(store, X_WINS, CAT, "b2")
    run_sql(store.path, f"UPDATE games SET {spoiled}, id = 'odd', resumable = 1 WHERE number = 3")
    with closing(sqlite3.connect(store.path)) as connection:
        before = connection.execute("SELECT * FROM games WHERE id = 'odd'").fetchall()
        played = catsgame("--plain", "--opponent", "human", input="1\n")
        exported, listed = catsgame("export", "-"), catsgame("history")
        played_on = catsgame("--plain", input="n\n")
        named = [played.stdout + played_on.stdout, exported.stderr, listed.stdout + listed.stderr]
        assert all("odd" in text for text in named), named
        assert (played.returncode, exported.returncode, listed.returncode) == (0, 0, 0)
        assert len(exported.stdout.splitlines()[1:]) == 3 <= listed.stdout.count("3x3k3")
        assert connection.execute("SELECT * FROM games WHERE id = 'odd'").fetchall() == before


def test_a_bad_set_aside_file_is_named_and_left_alone(store):
    [game] = json.loads((FORMATS / "0001.json").read_text())
    game["match"][3] = None
    bad = store.path.with_name("games.db.unsaved-bad.json")
    bad.write_text(json.dumps([game]))
    shutil.copy(FORMATS / "0001.json", store.path.with_name("games.db.unsaved-good.json"))
    listed, played = catsgame("history", "--json"), catsgame("--plain")
    assert (len(listed.stdout.splitlines()), played.returncode, bad.exists()) == (1, 0, True)
    assert (bad.name in listed.stderr, bad.name in played.stdout) == (True, True)


def test_an_error_that_is_not_damage_is_not_called_damage(store):
    save(store, X_WINS)
    run_sql(store.path, "ALTER TABLE resets RENAME TO other")
    done = catsgame("stats")
    assert (done.returncode, "no such table" in done.stderr) == (1, True)
    assert not {"damaged", "move", "Move"} & set(done.stderr.split())


PAUSE_BEFORE_THE_LAST_ROW = """
import os, signal, sys, tui.cli
from storage.transfer import importing
read = importing.from_cells
def from_cells(cells, *others):
    if cells["id"].startswith("last"):
        os.kill(os.getpid(), signal.SIGSTOP)
    return read(cells, *others)
importing.from_cells = from_cells
sys.exit(tui.cli.main())
"""


def test_export_and_play_work_while_an_import_checks_its_rows(store, tmp_path):
    save(store, CAT)
    rows = "".join(f"{number}{FIRST}" for number in (*range(1100), "last"))
    (tmp_path / "long.csv").write_text(HEADER + rows)
    command = [sys.executable, "-c", PAUSE_BEFORE_THE_LAST_ROW, "import", tmp_path / "long.csv"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importer:
        try:
            os.waitpid(importer.pid, os.WUNTRACED)
            played = catsgame("--plain", "--opponent", "human", input="5\n")
            assert ("not being saved" in played.stdout, len(exported_ids())) == (False, 2)
        finally:
            importer.send_signal(signal.SIGCONT)
    assert (importer.returncode, len(json_lines("history", "--json"))) == (0, 1103)
