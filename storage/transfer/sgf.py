"""Games in the Smart Game Format, whose grammar is left to sgfmill."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from sgfmill import sgf_grammar

from engine.errors import GameError, NotationError, RuleError, quoted
from engine.records.record import (
    COMMENTS_LEFT_OUT,
    FIVE,
    FIVE_IN_A_ROW,
    PASS_LEFT_OUT,
    Record,
    note_on_rules,
    pick,
)
from engine.rules.game import Result
from engine.rules.in_a_row import Board
from engine.rules.notation import parse_cell, replay

Node = dict[str, list[str]]
Turn = tuple[str, str]
"""A colour, which is B or W, and what the record says that it did."""

START = re.compile(r"\(\s*+;[\s;]*+[A-Za-z]++\s*+\[")
GOMOKU, GO = "4", "1"
GO_SIZE = "19"
SET_UP = "Its first marks were set up and not played, so their order is a guess."


def read_sgf(text: str, number: int = 1) -> Record:
    """Read the main line of one of the games in a text."""
    # Some programs do not escape the bracket in a name such as Kim[3d].
    data = re.sub(r"(?<!\\)\](?=\])", r"\\]", text).encode(errors="replace")
    spans = list(_games_in(data))
    span, note = pick(spans, number)
    try:
        tree = sgf_grammar.parse_sgf_game(data[span])
    except ValueError as error:
        raise NotationError(
            f"the game on {_line_at(data, span.start)} has a fault: {error}"
        ) from None
    nodes = [
        {name: [each.decode().strip() for each in values] for name, values in node.items()}
        for node in sgf_grammar.main_sequence_iter(tree)
    ]
    root = {name: values[0] for node in reversed(nodes) for name, values in node.items()}
    record = _played(_board_of(root), [*_turns_in(nodes)], root.get("RE", ""))
    has_other_text = sum(len(data[each].split()) for each in spans) < len(data.split())
    return record.with_notes(
        note,
        _note_on_the_game(root.get("GM", GOMOKU), record),
        note_on_rules(root.get("RU", "")),
        SET_UP if "AB" in root else "",
        COMMENTS_LEFT_OUT if "C" in root or len(tree.children) > 1 else "",
        "The text around the game is left out." if has_other_text else "",
    )


def _games_in(data: bytes) -> Iterator[slice]:
    """Yield where each game lies, or raise an error that says where one breaks off."""
    end = 0
    while found := re.compile(rb"\(\s*+;").search(data, end):
        tokens, end = sgf_grammar.tokenise(data, found.start())
        if tokens.count(("D", b"(")) > tokens.count(("D", b")")):
            rest = data[end:].lstrip()
            fault = f"{quoted(rest.decode(errors='replace'), 20)} is not SGF"
            cause = fault if rest else "the file ends before the game's last bracket"
            raise NotationError(f"{_line_at(data, len(data) - len(rest))}: {cause}")
        yield slice(found.start(), end)


def _line_at(data: bytes, place: int) -> str:
    line = data.count(b"\n", 0, place) + 1
    return f"line {line}"


def _board_of(root: dict[str, str]) -> Board:
    usual = GO_SIZE if root.get("GM") == GO else str(FIVE_IN_A_ROW.cols)
    size = re.fullmatch(r"(\d{1,4})(?:[:x](\d{1,4}))?", root.get("SZ", usual))
    if not size:
        raise NotationError(f"its SZ, {quoted(root['SZ'])}, is not the size of a board")
    return Board(int(size[1]), int(size[2] or size[1]), FIVE)


def _turns_in(nodes: Sequence[Node]) -> Iterator[Turn]:
    """Yield the moves. Several moves in one node, or set-up marks, alternate between the sides."""
    count = 0
    for node in nodes:
        set_up = [node.get(name, []) for name in ("AB", "AW")]
        is_playable = not count and len(set_up[0]) - len(set_up[1]) in (0, 1)
        if "AE" in node or (any(set_up) and not is_playable):
            raise RuleError(f"move {count + 1}: stones are set up there, and not played in turn")
        played = [name for name in node if name in ("B", "W")]
        for names in (("AB", "AW"), played):
            columns = ([(name[-1], each) for each in node.get(name, [])] for name in names)
            turns = [*filter(None, chain.from_iterable(zip_longest(*columns)))]
            count += len(turns)
            yield from turns


def _played(board: Board, turns: list[Turn], stated: str) -> Record:
    """Return the record of these turns, with the result that they or the property RE state."""
    first, notes = turns[0][0] if turns else "B", []
    while turns and turns[-1][1].lower() in ("", "resign", "pass", _old_pass(board)):
        colour, word = turns.pop()
        if word.lower() == "resign":
            stated = stated or f"{'W' if colour == 'B' else 'B'}+R"
        else:
            notes.append(PASS_LEFT_OUT)
    moves: list[int] = []
    for colour, point in turns:
        where = f"move {len(moves) + 1}"
        if (colour == first) != (len(moves) % 2 == 0):
            raise RuleError(f"{where}: {colour} moves twice in a row")
        try:
            moves.append(parse_cell(board, _cell_name(point.lower())))
        except GameError:
            raise RuleError(f"{where}: {quoted(point)} is a pass, or is off the board") from None
    result, note = _result_of(stated, first)
    return Record(board, moves, result, notes).with_notes(note)


def _old_pass(board: Board) -> str:
    """Return `tt`, which older files write for a pass, unless that is a cell of this board."""
    return "tt" if board.cols < len("abcdefghijklmnopqrst") else ""


def _cell_name(point: str) -> str:
    """Turn `hh` into `h8`. Some programs write `h8` already."""
    return f"{point[0]}{ord(point[1]) - ord('a') + 1}" if re.fullmatch("[a-z]{2}", point) else point


def _result_of(stated: str, first: str) -> tuple[Result | None, str]:
    """Read the property RE, where `first` is X's colour. Return the result and any note."""
    if won := re.fullmatch(r"(?i)([BW])(?:lack|hite)?(?:\+(.*)| wins?)?", stated):
        is_by_default = (won[2] or "").upper().startswith(("T", "F"))
        note = f"Its result, {quoted(stated)}, is a win on time or by a foul."
        return "x" if won[1].upper() == first else "o", note if is_by_default else ""
    if stated.lower() in ("0", "draw", "jigo"):
        return "d", ""
    is_blank = stated.lower() in ("", "?", "void")
    return None, "" if is_blank else f"Its result, {quoted(stated, 30)}, could not be read."


def _note_on_the_game(game: str, record: Record) -> str:
    """Return a note if the file names a game other than five in a row.

    Many programs write the wrong game's number, so such a file is not refused for that alone.
    """
    if game == GOMOKU:
        return ""
    try:
        result = replay(record.board, record.moves)[-1].result
    except GameError:
        result = None
    if not (result or record.board == FIVE_IN_A_ROW):
        raise NotationError(
            f"it is another game: its GM is {quoted(game)}, and five in a row has 4"
        )
    return f"Its GM of {quoted(game, 10)} names another game, but it is taken as five in a row."
