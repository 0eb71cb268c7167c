"""Two real `--plain` processes that play through a relay, and are killed or quit now and then."""

import os
import re
import signal
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread

from engine import parse_board
from storage.store import Store
from tests import warm_start
from tests.terminal import PATIENCE

NAMES = ("Ann", "Bob")
BOARDS = ("3x3", "4x4k3", "4x3k3")


def shared_games(store):
    """What both ends must agree on. Each has the other as a guest."""
    matches = {game.id: (game.match, game.started_at) for game in store.history.everything()}
    return {
        game_id: (
            match.board.name,
            started_at,
            match.people,
            match.moves,
            match.resigned,
            match.result,
        )
        for game_id, (match, started_at) in matches.items()
    }


class Side:
    def __init__(self, folder, name, lines):
        self.name, self.store, self._lines = name, Store.at(folder / f"{name}.db"), lines
        self.process = None

    def start(self, *arguments):
        (their_input, ours_to), (ours_from, their_output) = os.pipe(), os.pipe()
        arguments = *arguments, "--plain", "--player", self.name, "--db", self.store.path
        streams = [their_input, their_output, 2]
        self.process = warm_start.start(
            arguments, streams, os.environ, warm_start.heed_the_keyboard
        )
        os.close(their_input)
        os.close(their_output)
        self._input = os.fdopen(ours_to, "w", buffering=1)
        Thread(target=self._read, args=(self.process, ours_from), daemon=True).start()

    def _read(self, process, output):
        with open(output) as lines:
            for line in lines:
                self._lines.put((self, process, line))

    def type(self, words):
        print(words, file=self._input)

    def kill(self, how=signal.SIGKILL):
        if self.process and self.process.is_alive():
            os.kill(self.process.pid, how)
            with suppress(BrokenPipeError):  # `input` misses a signal that comes as it starts.
                self._input.close()
            self.process.join(PATIENCE)

    def history(self):
        """The finished games."""
        return {game_id: game for game_id, game in shared_games(self.store).items() if game[-1]}


def play_through(relay, folder, games, seed, moves_between_kills=50):
    """Play until both have the same history of so many games. Count the games and the kills."""
    rng, lines, moves, killed = Random(seed), SimpleQueue(), count(1), 0
    host, guest = sides = [Side(folder, name, lines) for name in NAMES]
    hosting, invitation = ("host", "--bind", "127.0.0.1", "--port", "0", "--board"), None
    transcript = []
    try:
        host.start(*hosting, board := BOARDS[0])
        while True:
            side, process, line = lines.get(timeout=PATIENCE)
            transcript.append(f"{side.name}: {line}")
            if process is not side.process:
                continue
            if (found := re.search(r"catsgame join (\S+)", line)) and not guest.process:
                guest.start("join", invitation := relay.lead_to(found[1]))
            elif line.startswith("That invitation is wrong"):  # Three tries in a row were altered.
                guest.start("join", invitation)
            elif line.startswith("Type n to play again"):
                # They differ while the last move is on its way, and then this line comes again.
                if host.history() == guest.history() and len(side.history()) >= games:
                    return len(side.history()), killed
                if len(side.history()) < games:
                    side.type("n")
            elif line.startswith("Your move"):
                side.type(_choose(side, rng, board))
                if next(moves) % moves_between_kills == 0:
                    killed += 1
                    guest.kill(how := rng.choice((signal.SIGKILL, signal.SIGINT)))
                    if rng.random() < 0.3:
                        guest.start("join", invitation)
                    else:
                        host.kill(how)
                        host, guest = rng.sample(sides, 2)
                        host.process = guest.process = None
                        host.start(*hosting, board := rng.choice(BOARDS))
    except Empty:
        raise AssertionError("they never agreed:\n" + "".join(transcript[-40:])) from None
    finally:
        for side in sides:
            side.kill()


def _choose(side, rng, board):
    """From what this side has stored, which is all that it shows."""
    games = side.store.history.online_with(side.name, NAMES[side.name == NAMES[0]])
    unfinished = (game.match for game in games if not game.match.result)
    match = next((each for each in unfinished if each.board == parse_board(board)), None)
    if match and rng.random() < 0.03:
        return "resign\ny"
    position = match.position if match else parse_board(board).start
    return position.board.coordinate(rng.choice(position.legal_moves))
