"""Lists of moves, such as `1. h8 i9 2. j10 1-0`, with their tags, comments and links."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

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
from engine.rules.game import BOTH_SIDES, Result, Rules, Side, other
from engine.rules.in_a_row import MAX_SIDE, STANDARD, Board
from engine.rules.notation import parse_cell, replay
from engine.rules.ultimate import ULTIMATE

TOKEN = re.compile(
    r"""(?P<tag> \[ \w{1,40} [ \t]+ " .{0,500}? " [ \t]* \] )
      | (?P<link> (?:https?://|www\.) \S+ )
      | (?P<comment> \{ [^{}]*+ \} | (?<=[\s\d]) \( [^()]*+ \) )
      | (?P<cell> [a-z] \d++ )
      | (?P<result> (?: 1[-:]0 | 0[-:]1 | 1/2-1/2 | ½-½ | 0\.5[-:]0\.5 | draw ) (?!\w) )
      | (?P<resignation> (?: (?:black|white|[bwxo]) \s+ )? resign (?:s|ed)? \b )
      | (?P<pass> pass \b )
      | (?P<swap> (?: black | white | swap ) \b (?!:) | (?<!-) -- (?!-) )
      | (?P<number> \d{1,3}+ (?: [ \t]*+ [.):]++ (?!\d) | (?= [ \t]++ [a-z]\d ) ) )
      | (?P<sign> [\s,;#*!?.+"'`_|/>→•]++ | -++ | [\[\]()] | [bwxo] \b | [a-z]{1,20} : (?=\s) )
      | (?P<word> [^\s,;`]{1,100} )""",
    re.VERBOSE | re.IGNORECASE,
)
MOVES_IN_A_LINK = re.compile(r"(?i)(?<![a-z\d])(?:[a-z]\d\d?[ ,;+_-]?){2,}+(?![a-z\d])")
RESULTS: dict[str, Result] = {"1-0": "x", "0-1": "o", "1:0": "x", "0:1": "o"}
SIDES: dict[str, Side] = {"b": "x", "x": "x", "w": "o", "o": "o"}
MOVES_THAT_TELL_ULTIMATE = 6
CENTER = "h8"
"""The center of 15×15. A game that opens there is taken to be on that board."""


class Token(NamedTuple):
    kind: str
    text: str
    line: int


def read_list(text: str, board: Rules | None, number: int = 1) -> Record:
    """Read one of the games in a text. With no board given, its tags or its moves tell which."""
    tokens, note = pick(_games_in(_without_markup(text)), number)
    tags = dict(_tag(each.text) for each in tokens if each.kind == "tag")
    names = [each.text.lower() for each in tokens if each.kind == "cell"]
    guess = ""
    if board is None:
        size = re.fullmatch(r"\d+,(\d\d?)", tags.get("gametype", ""))
        board, guess = (Board(int(size[1]), int(size[1]), FIVE), "") if size else _guess(names)
    rules = next((tags[name] for name in ("rule", "rules") if name in tags), "")
    record = Record(board, _moves(board, tokens), _result(tokens, tags.get("result", "")))
    return record.with_notes(note, guess, note_on_rules(rules), *_left_out(tokens))


def moves_in(board: Rules, text: str) -> list[int]:
    """Read the moves of a text that holds at most one game."""
    games = _games_in(text)
    if len(games) > 1:
        raise NotationError(f"the list holds {len(games):,} games; give the moves of one")
    return _moves(board, games[0]) if games else []


def _without_markup(text: str) -> str:
    """Turn the XML of renju.net into a list. Its `bresult` is the first player's score."""

    def as_tags(element: re.Match[str]) -> str:
        score = re.search(r'\bbresult="(1|0|0\.5)"', element[0])
        result = {"1": "1-0", "0": "0-1", "0.5": "1/2-1/2"}[score[1]] if score else ""
        return f'[Rules "Renju"] [Result "{result}"]' if score else " "

    text = re.sub(r"<info>([^<>{}]*+)</info>", r"{\1}", text)
    return re.sub(r"<[/?\w][^<>]*+>", as_tags, text)


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for found in TOKEN.finditer(text):
        kind, words = found.lastgroup or "", found[0]
        after_the_host = unquote(words.partition("//")[2].partition("/")[2] or words)
        if kind == "link" and (lists := MOVES_IN_A_LINK.findall(after_the_host)):
            yield Token("number", "1", line)
            names = re.findall(r"[a-zA-Z]\d+", max(lists, key=len))
            yield from (Token("cell", name, line) for name in names)
        elif kind != "sign":
            yield Token(kind, words, line)
        line += words.count("\n")


def _games_in(text: str) -> list[list[Token]]:
    """Split a text into games. Tags, a move 1 or a move after a result begin the next one."""
    games: list[list[Token]] = [[]]
    count, has_ended = 0, False
    for token in _tokens(text):
        is_move_one = token.kind == "number" and re.fullmatch(r"1\s*[.):]?", token.text)
        if count and (token.kind == "tag" or is_move_one or (has_ended and token.kind == "cell")):
            games.append([])
            count, has_ended = 0, False
        games[-1].append(token)
        count += token.kind == "cell"
        has_ended |= count > 0 and token.kind in ("result", "resignation")
    if not count and len(games) > 1:  # Some programs put the tags after the moves.
        games[-2:] = [games[-2] + games[-1]]
    return [game for game in games if game]


def _tag(text: str) -> tuple[str, str]:
    name, _, value = text[1:].partition('"')
    return name.strip().lower(), value.rpartition('"')[0].strip()


def _moves(board: Rules, tokens: Sequence[Token]) -> list[int]:
    """Return the cells that were played. Other words may come before them, or on later lines."""
    cells = [place for place, each in enumerate(tokens) if each.kind == "cell"]
    if not cells and any(each.kind == "link" for each in tokens):
        raise NotationError("the link holds no moves; open it, and copy the game from there")
    moves: list[int] = []
    for place, (kind, text, line) in enumerate(tokens):
        is_among_moves = not cells or (place > cells[0] and line <= tokens[cells[-1]].line)
        try:
            if kind == "cell" or (kind == "word" and is_among_moves):
                moves.append(parse_cell(board, text))
            elif kind == "pass" and cells and place < cells[-1]:
                raise RuleError("there is a pass, which our rules do not allow")
        except GameError as error:
            raise NotationError(f"line {line}, move {len(moves) + 1}: {error}") from None
    return moves


def _left_out(tokens: Sequence[Token]) -> Iterator[str]:
    first = {each.kind: each for each in reversed(tokens)}
    if "comment" in first:
        yield COMMENTS_LEFT_OUT
    if "pass" in first:
        yield PASS_LEFT_OUT
    if words := first.get("word") or first.get("link"):
        yield f"Text with no moves is left out, from {quoted(words.text, 30)} on line {words.line}."
    if _have_swapped(tokens):
        yield "The players swapped sides, so a score of 1-0 is taken as a win for O."


def _result(tokens: Sequence[Token], tag: str) -> Result | None:
    """Return the result that a game states after its moves, or else in its tag."""
    last = {each.kind: each.text.lower() for each in (*_tokens(tag), *tokens)}
    if "result" in last:
        result = RESULTS.get(last["result"], "d")
        return other(result) if result != "d" and _have_swapped(tokens) else result
    if "resignation" not in last:
        return None
    to_move = BOTH_SIDES[sum(each.kind == "cell" for each in tokens) % 2]
    return other(SIDES.get(last["resignation"][0], to_move))


def _have_swapped(tokens: Sequence[Token]) -> bool:
    """Return whether the player who is named first has ended up with O.

    On PlayOK, choosing a colour and waiting (`--`) each take a turn, and place no mark.
    """
    swaps = [each.text for each in tokens if each.kind == "swap"]
    return swaps.count("--") % 2 == 0 and len(swaps) - swaps.count("--") == 1


def _guess(names: Sequence[str]) -> tuple[Rules, str]:
    """Return the board that these moves fit, with a note if another was possible."""
    side = max((max(ord(name[0]) - ord("a") + 1, int(name[1:4])) for name in names), default=0)
    if side <= STANDARD.cols:
        return STANDARD, ""
    guess = "It names no board, so it is taken as {}. If that is wrong, give one with --board."
    if FIVE_IN_A_ROW.cols < side <= MAX_SIDE:
        return Board(MAX_SIDE, MAX_SIDE, FIVE), guess.format(f"{MAX_SIDE}×{MAX_SIDE}")
    try:
        replay(ULTIMATE, (parse_cell(ULTIMATE, name) for name in names[:MOVES_THAT_TELL_ULTIMATE]))
    except GameError as error:
        note = guess.format("five in a row on 15×15")
        if side <= ULTIMATE.cols:
            return FIVE_IN_A_ROW, f"{note} It is not ultimate, where {error}."
        return FIVE_IN_A_ROW, "" if names[0] == CENTER or side >= FIVE_IN_A_ROW.cols - 1 else note
    return ULTIMATE, guess.format("ultimate") if len(names) < MOVES_THAT_TELL_ULTIMATE else ""
