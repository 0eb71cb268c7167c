"""Reading one game from elsewhere: a list of moves, a Piskvork file or an SGF file."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from sgfmill import sgf_grammar

from engine.errors import NotationError, RuleError, quoted
from engine.rules.game import Rules, members, other, union
from engine.rules.in_a_row import Board
from engine.rules.match import PERSON, Match
from engine.rules.records import FIVE, FIVE_IN_A_ROW, Record, read_list, read_piskvork
from storage.rows import Game

LONGEST_RECORD = 1_000_000
"""The most bytes that a game's file may have."""
OTHER_RULES = (
    "The game went on after six in a row, so it had other rules. It is reviewed up to there."
)


class Foreign(NamedTuple):
    game: Game
    """It has a blank id, since it is never stored."""
    note: str = ""


def read_game(text: str, board: Rules | None) -> Foreign:
    """Raise a GameError with the cause and the place if the text is no game."""
    if len(text) > LONGEST_RECORD:
        raise NotationError("it is over the limit of 1 MB")
    record = read_piskvork(text) or _read_sgf(text) or read_list(text, board)
    if board and board != record.board:
        raise NotationError(f"it is a game on {record.board.name}, not on {board.name}")
    if not record.moves:
        raise NotationError("it has no moves")
    moves, position, note = record.moves, record.board.start, ""
    for count, cell in enumerate(moves):
        if position.result or cell not in position.legal_moves:
            lines = position.completed_lines(other(position.turn))
            if (
                len(members(union(lines)))
                == record.board.k + len(lines) - 1
                > FIVE
                == record.board.k
            ):
                moves, note = moves[:count], OTHER_RULES
            break
        position = position.play(cell)
    match = Match.start(record.board, PERSON, PERSON, moves).drawn_if_dead()
    return Foreign(Game("", datetime.now(UTC), match), note)


def _read_sgf(text: str) -> Record | None:
    """Return the main line, or None if the text is not SGF."""
    if not re.search(r"\(\s*;", text):
        return None
    try:
        tree = sgf_grammar.parse_sgf_game(text.encode(errors="replace"))
    except ValueError as error:
        raise NotationError(f"it is not a whole SGF file: {error}") from None
    nodes = [
        {name: values[0].decode(errors="replace").strip() for name, values in node.items()}
        for node in sgf_grammar.main_sequence_iter(tree)
    ]
    if (game := nodes[0].get("GM", "4")) != "4":
        raise NotationError(
            f"it is another game: its GM is {quoted(game)}, and five in a row has 4"
        )
    size = re.fullmatch(r"(\d{1,4})(?::(\d{1,4}))?", nodes[0].get("SZ", str(FIVE_IN_A_ROW.cols)))
    if not size:
        raise NotationError(f"its SZ, {quoted(nodes[0]['SZ'])}, is not the size of a board")
    board, moves, previous = Board(int(size[1]), int(size[2] or size[1]), FIVE), list[int](), ""
    for node in nodes:
        where = f"move {len(moves) + 1}"
        if node.keys() & {"AB", "AW", "AE"}:
            raise RuleError(f"{where}: stones are set up there, and not played in turn")
        for colour in node.keys() & {"B", "W"}:
            place = [ord(letter) - ord("a") for letter in node[colour].lower()]
            if len(place) != 2 or (cell := board.cell_at(*place)) is None:
                raise RuleError(f"{where}: {quoted(node[colour])} is a pass, or is off the board")
            if colour == previous:
                raise RuleError(f"{where}: {colour} moves twice in a row")
            moves.append(cell)
            previous = colour
    return Record(board, moves)
