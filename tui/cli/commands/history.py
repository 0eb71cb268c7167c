"""List past games, newest first, or review one move by move.

examples:
  catsgame history --limit 10
  catsgame history last
  catsgame history --json
"""

import json
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice
from typing import Any

from rich.cells import cell_len

from storage.rows import Game, Unreadable
from tui.cli.commands.review import find_game, printed_review
from tui.cli.stored import open_store
from tui.console.parser import Parser, complain, whole_number
from tui.wording import narration

HEADING = ("Game", "Started", "Board", "Opponent", "Side", "Result", "Moves", "")


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", help="a game's id, the start of one, or 'last'")
    add("--limit", type=whole_number, metavar="N", help="list only the newest N")
    add("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    store = open_store(arguments)
    if arguments.game is not None:
        game = find_game(store.history, arguments.game)
        print(json.dumps(_fields(game)) if arguments.json else printed_review(store, game))
        return 0

    # The rows are printed as they are read, so their widths are asked for first.
    ids, boards, opponents = store.history.longest("id", "board", "opponent")
    widths = [*map(max, (ids, 16, boards, opponents, 0, 10, 0), map(len, HEADING))]
    if not arguments.json:
        print(_aligned(HEADING, widths) if store.history.count() else "No games yet.")
    for entry in islice(store.history.everything(), arguments.limit):
        if isinstance(entry, Unreadable):
            complain(entry)
        else:
            print(json.dumps(_fields(entry)) if arguments.json else _aligned(_row(entry), widths))
    return 0


def _fields(game: Game) -> dict[str, Any]:
    match = game.match
    return {
        "id": game.id,
        "started_at": game.started_at.isoformat(),
        "board": match.board.name,
        "x": match.x.word,
        "o": match.o.word,
        "moves": match.moves,
        "result": match.result,
        "assisted": match.assisted,
        "x_name": match.x.persons_name or None,
        "o_name": match.o.persons_name or None,
        "resigned": match.resigned,
    }


def _aligned(cells: Sequence[str], widths: list[int]) -> str:
    padded = (
        cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=False)
    )
    return "  ".join([*padded, cells[-1]]).rstrip()


def _row(game: Game) -> list[str]:
    match = game.match
    notes = [
        *match.people,
        "resigned" if match.resigned else "",
        "assisted" if match.assisted else "",
    ]
    return [
        game.id,
        f"{narration.local(game.started_at):%Y-%m-%d %H:%M}",
        match.board.name,
        match.opponent.word,
        (match.person or "-").upper(),
        narration.outcome(match),
        f"{len(match.moves):>5}",
        ", ".join(filter(None, notes)),
    ]
