"""List past games, newest first, or review one move by move.

examples:
  catsgame history --limit 10
  catsgame history last
  catsgame history --json
"""

import json
from argparse import Namespace
from itertools import islice
from typing import Any

from engine.errors import quoted
from storage import history
from storage.database import Database
from storage.rows import Game
from tui.cli.commands import Parser, UsageError, whole_number
from tui.cli.progress import progress
from tui.cli.stored import open_database
from tui.model.reviewing import Review
from tui.text import narration
from tui.text.grids import labelled_board
from tui.text.review import review_lines

ROW = "{:<11}  {:<16}  {:<5}  {:<8}  {:<4}  {:<10}  {:>5}  {}"


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", help="a game's id, the start of one, or 'last'")
    add("--limit", type=whole_number, metavar="N", help="list only the newest N")
    add("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    database = open_database(arguments)
    if arguments.game is not None:
        game = _find(database, arguments.game)
        print(json.dumps(_fields(game)) if arguments.json else _review(game))
        return 0

    if not arguments.json:
        heading = ROW.format("Game", "Started", "Board", "Opponent", "Side", "Result", "Moves", "")
        print(heading.rstrip() if history.count(database) else "No games yet.")
    for game in islice(history.every_game(database), arguments.limit):
        print(json.dumps(_fields(game)) if arguments.json else _row(game))
    return 0


def _find(database: Database, name: str) -> Game:
    found = history.find(database, name.encode(errors="replace").decode())
    if name == "last" and [game.id for game in found] != [name]:
        found = history.page(database, 0, 1)
    if not found:
        raise UsageError(f"there is no game {quoted(name)}; catsgame history lists them")
    if len(found) > 1:
        raise UsageError(f"more than one game's id starts with {quoted(name)}; give more of it")
    return found[0]


def _fields(game: Game) -> dict[str, Any]:
    match = game.match
    return {
        "id": game.id,
        "started_at": game.started_at.isoformat(),
        "board": match.board.name,
        "x": match.x,
        "o": match.o,
        "moves": match.moves,
        "result": match.result,
        "assisted": match.assisted,
    }


def _row(game: Game) -> str:
    match = game.match
    return ROW.format(
        game.id,
        narration.local_time(game.started_at),
        match.board.name,
        match.opponent,
        (match.person or "-").upper(),
        narration.outcome(match),
        len(match.moves),
        "assisted" * match.assisted,
    ).rstrip()


def _review(game: Game) -> str:
    match, review = game.match, Review(game.match)
    with progress(lambda: ("Studying the game", review.share_studied)):
        review.study_all()
    facts = [narration.local_time(game.started_at), match.board.name, narration.seating(match)]
    return "\n".join(
        [
            f"Game {game.id}: {', '.join(facts + ['assisted'] * match.assisted)}",
            "",
            *review_lines(review),
            "",
            *labelled_board(match.position, {}),
            "",
            narration.ending(match),
        ]
    )
