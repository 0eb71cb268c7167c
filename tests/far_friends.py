"""Two real `--plain` processes that play through a relay, and are killed or quit now and then."""

import re
import signal
import subprocess
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread

from engine import parse_board
from storage.store import Store
from tests.terminal import CATSGAME, PATIENCE
from tests.warm_start import heed_the_keyboard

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
        command = [CATSGAME, *arguments, "--plain", "--player", self.name, "--db", self.store.path]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, bufsize=1, preexec_fn=heed_the_keyboard
        )
        Thread(target=self._read, args=(self.process,), daemon=True).start()

    def _read(self, process):
        with process.stdout:
            for line in process.stdout:
                self._lines.put((self, process, line))

    def type(self, words):
        print(words, file=self.process.stdin)

    def kill(self, how=signal.SIGKILL):
        if self.process:
            self.process.send_signal(how)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(PATIENCE / 10)
            self.process.send_signal(how)  # `input` misses one that comes just before it reads.
            self.process.wait(PATIENCE)
            self.process.stdin.close()

    def history(self):
        """The finished games."""
        return {game_id: game for game_id, game in shared_games(self.store).items() if game[-1]}


def play_through(relay, folder, games, seed, kills=0.03):
    """Until both have finished so many. Returns both histories, and how many kills there were."""
    rng, lines, killed = Random(seed), SimpleQueue(), 0
    host, guest = sides = [Side(folder, name, lines) for name in NAMES]
    hosting, invitation = ("host", "--bind", "127.0.0.1", "--port", "0", "--board"), None
    try:
        host.start(*hosting, board := BOARDS[0])
        while True:
            side, process, line = lines.get(timeout=PATIENCE)
            if process is not side.process:
                continue
            if (found := re.search(r"catsgame join (\S+)", line)) and not guest.process:
                guest.start("join", invitation := relay.lead_to(found[1]))
            elif line.startswith("Type n to play again"):
                if min(len(each.history()) for each in sides) >= games:
                    return host.history(), guest.history(), killed
                if len(side.history()) < games:
                    side.type("n")
            elif line.startswith("Your move"):
                side.type(_choose(side, rng, board))
                if rng.random() < kills:
                    killed += 1
                    guest.kill(how := rng.choice((signal.SIGKILL, signal.SIGINT)))
                    if rng.random() < 0.3:
                        guest.start("join", invitation)
                    else:
                        host.kill(how)
                        host, guest = rng.sample(sides, 2)
                        host.process = guest.process = None
                        host.start(*hosting, board := rng.choice(BOARDS))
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
