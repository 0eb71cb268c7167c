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

from engine.errors import quoted
from storage.errors import StorageError
from storage.history import History
from storage.rows import Game, Unreadable, spell_moves
from tui.cli.stored import open_store
from tui.console.grids import labelled_board
from tui.console.parser import Parser, UsageError, complain, whole_number
from tui.console.progress import progress
from tui.game.reviewing import Review, would_give_away
from tui.wording import narration
from tui.wording.review import review_lines

HEADING = ("Game", "Started", "Board", "Opponent", "Side", "Result", "Moves", "")


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", help="a game's id, the start of one, or 'last'")
    add("--limit", type=whole_number, metavar="N", help="list only the newest N")
    add("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    store = open_store(arguments)
    if arguments.game is not None:
        game = _find(store.history, arguments.game)
        print(
            json.dumps(_fields(game)) if arguments.json else _review(Review(game, store.judgements))
        )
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


def _find(history: History, name: str) -> Game:
    found = history.find(name.encode(errors="replace").decode())
    if name == "last" and [game.id for game in found] != [name]:
        found = history.page(0, 1)
    if not found:
        raise UsageError(f"there is no game {quoted(name)}; catsgame history lists them")
    if len(found) > 1:
        raise UsageError(f"more than one game's id starts with {quoted(name)}; give more of it")
    if isinstance(found[0], Unreadable):
        raise StorageError(found[0])
    return found[0]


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


def _review(review: Review) -> str:
    game, match = review.game, review.match
    if would_give_away(match):
        moves = [
            f"Moves: {spell_moves(match)}",
            "Its review would be help, so it opens when it ends.",
        ]
    else:
        with progress(lambda: ("Studying the game", review.share_studied)):
            review.study_all()
        moves = list(review_lines(review))
    facts = [narration.local_time(game.started_at), match.board.name, narration.seating(match)]
    if match.assisted:
        facts.append("assisted")
    return "\n".join(
        [
            f"Game {game.id}: {', '.join(facts)}",
            "",
            *moves,
            "",
            *labelled_board(match.position, {}),
            "",
            narration.ending(match),
        ]
    )
