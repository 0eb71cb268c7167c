"""What many tests need: games to store, real commands to run, and real trouble for a database."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

from engine.opponents.player import random_opening
from engine.opponents.roster import COMPUTERS
from engine.review.judge import judge_whole
from engine.rules.notation import parse_board, parse_moves, replay
from engine.search.budget import Budget
from storage.players import Setting
from storage.rows import read_match
from storage.saving import Draft
from tests import warm_start
from tests.terminal import CATSGAME, PATIENCE
from tui.game import thinking
from tui.game.judging import judge_a_long_game, judge_quick_games

ROOT = Path(__file__).parent.parent
X_WINS = "a1 a2 b1 b2 c1"
O_WINS = "a1 b2 c3 c1 b1 a3"
CAT = "a1 b2 c3 b1 b3 a3 c1 c2 a2"
HEADER = "id,started_at,board,x,o,moves,result,assisted,x_name,o_name\n"


def match_of(moves, x="human", o="casual", board="3x3", assisted=False, names=()):
    return read_match(board, x, o, moves, assisted, *names)


def save(store, *matches):
    """Save games, given as matches or as moves, each a minute after the one before."""
    drafts = []
    for minutes, match in enumerate(matches, store.history.count()):
        draft = Draft.new(match_of(match) if isinstance(match, str) else match)
        started_at = datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(minutes=minutes)
        drafts.append(replace(draft, started_at=started_at, left=True))
    store.save(drafts)


def stored_matches(store):
    """Oldest first."""
    return [game.match for game in store.history.everything(newest_first=False)]


def installed(*arguments, input="", **options):
    """Run the installed script from its very start, with these options for `subprocess.run`."""
    command = [CATSGAME, *map(str, arguments)]
    return subprocess.run(
        command, input=input, capture_output=True, text=True, timeout=PATIENCE, **options
    )


def catsgame(*arguments, input="", env=None, cwd=None):
    """Run the command from a warm start. See `warm_start.py`."""
    with TemporaryFile("w+") as stdin, TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        stdin.write(input)
        stdin.seek(0)
        streams = [each.fileno() for each in (stdin, out, err)]
        process = warm_start.start(arguments, streams, env or os.environ, folder=cwd)
        process.join(PATIENCE)
        process.kill()
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(arguments, process.exitcode, out.read(), err.read())


def json_lines(*arguments, **options):
    return [json.loads(line) for line in catsgame(*arguments, **options).stdout.splitlines()]


def assert_refused(done, *words, status=2):
    """One plain line on standard error, which names the cause."""
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1), done.stderr
    assert all(word in done.stderr for word in words), done.stderr


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def read_only(path):
    """By the header's write version, which holds for root too, where permissions do not."""

    def set_write_version(version):
        with path.open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    set_write_version(3)
    try:
        yield
    finally:
        set_write_version(1)


def position_of(moves, board):
    board = parse_board(board)
    return replay(board, parse_moves(board, moves))[-1]


def random_game(board, seed):
    """Its moves, and every position from the empty board on."""
    board = parse_board(board)
    moves = random_opening(board, board.size, Random(seed))
    return moves, replay(board, moves)


def judged(match):
    return judge_whole(match, Budget())


def judge_backlog(store, player=None):
    """Judge every game that waits, and count them."""
    quick = judge_quick_games(store, player, Budget())
    return quick + sum(iter(lambda: judge_a_long_game(store, player, Budget()), 0))


def remember(store, **settings):
    store.save(Setting(*each) for each in settings.items())


def set_thinking_time(monkeypatch, seconds):
    """For hints and for the replies of `perfect`."""
    monkeypatch.setattr(thinking, "THINKING_SECONDS", seconds)
    perfect = replace(COMPUTERS["perfect"], seconds=seconds, nodes=inf)
    monkeypatch.setitem(COMPUTERS, "perfect", perfect)


def career_of(store, player="", board="3x3"):
    board = parse_board(board)
    return store.statistics.career(player, board, store.totals().of(player).rated(board))


def accuracy_of(store, player, board):
    """The latest accuracy in percent, or None if no game has been judged."""
    return next((point.value for point in store.statistics.accuracy(player, board)[::-1]), None)
