"""Talking in lines: a board read aloud, a typed cell, and questions."""

import sys
from collections.abc import Sequence
from itertools import count

from engine.coach.reasons import facts_about
from engine.errors import NotationError, quoted
from engine.rules.game import BOTH_SIDES, PLACES, Rules, State, members
from engine.rules.match import Match
from engine.rules.names import meant_name, parse_name
from tui.game.aim import read_cell
from tui.menus.menu import Ask, Item, Menu, Step
from tui.plain.words import QUIT
from tui.wording.narration import last_move
from tui.wording.questions import Question

ROW_NAMES = ("Top row", "Middle row", "Bottom row")


def describe(position: State) -> str:
    """Describe a position: every cell on 3×3, and on a larger board only the marks."""
    board = position.board
    if board.has_named_cells:
        return _describe_keypad(position, range(board.size))
    claims = list(zip(PLACES, board.regions, position.claims, strict=False))
    closed = {cell for _, cells, claim in claims if claim for cell in cells}
    sentences = [
        f"The {place} board is {'full' if claim == 'd' else f'won by {claim.upper()}'}."
        for place, _, claim in claims
        if claim
    ]
    for side in BOTH_SIDES:
        cells_held = [cell for cell in members(position.marks(side)) if cell not in closed]
        sentences.append(
            f"{side.upper()} has {', '.join(map(board.coordinate, cells_held)) or 'none'}."
        )
    if len(position.regions_in_play) == 1:
        [place] = position.regions_in_play
        cells_in_play = _describe_keypad(position, board.regions[place])
        sentences.append(f"In the {PLACES[place]} board: {cells_in_play}")
    return " ".join(sentences)


def is_read_out(board: Rules) -> bool:
    """Return whether the board is small enough to be described after every move."""
    return not board.is_vast


def move_aloud(match: Match) -> str:
    """Describe the last move. If the board is not read out, add what it stops or threatens."""
    played = last_move(match)
    if is_read_out(match.board) or not match.moves or match.result:
        return played
    facts = reversed([*facts_about(match.positions[-2], match.moves[-1])])
    main = {each.idea.kind: each.clause for each in facts if each.idea}
    points = ", and ".join(main[kind] for kind in ("defence", "attack") if kind in main)
    return f"{played} It {points}." if points else played


def _describe_keypad(position: State, keypad: Sequence[int]) -> str:
    cells = [(position.mark_at(cell) or "").upper() or "empty" for cell in keypad]
    rows = (", ".join(cells[start : start + 3]) for start in (0, 3, 6))
    return " ".join(f"{name}: {row}." for name, row in zip(ROW_NAMES, rows, strict=True))


def typed_cell(position: State, digits: str, words: str) -> int:
    try:
        return read_cell(position, digits, words)
    except NotationError as error:
        raise NotationError(f"{error}. Type ? for help") from None


def ask(prompt: str) -> str:
    words = input(f"{prompt} ").strip().lower()
    if not sys.stdin.isatty():
        print()  # No terminal echoes the end of the line.
    return words


def agrees_to(question: Question) -> bool:
    return ask(f"{question.consequence} {question.heading} Type y for yes.") in ("y", "yes")


def choose_from(menu: Menu) -> Item | None:
    """Go through a menu and its next steps. Return the last item, or None on backing out."""
    step: Step = menu
    item = None
    while step:
        match step:
            case Menu(heading, [no, yes], rule=consequence, is_question=True):
                step = (yes if agrees_to(Question(heading, consequence, yes.title)) else no).then()
            case Menu():
                if (item := _one_of(step)) is None:
                    return None
                step = item.then()
            case Ask(heading, use, is_name):
                text = input(f"{heading}: ")
                if not (text := meant_name(parse_name(text)) if is_name else text.strip()):
                    return None
                step = use(text)
    return item


def _one_of(menu: Menu) -> Item | None:
    """Print a menu, and return the item chosen by its key or by the start of its title."""
    taken = "".join(item.keys for item in menu.items)
    numbers = (str(number) for number in count(1) if str(number) not in taken)
    listed = [([*item.keys] or [item.number or next(numbers)], item) for item in menu.items]
    say(menu.heading, menu.rule)
    for keys, item in listed:
        facts = " - ".join(filter(None, (item.title, item.badge, item.line or item.note)))
        say(item.group and f"{item.group}:", f"{keys[0]}: {' '.join(facts.split())}")
    while words := ask("Type your choice, or just Enter to go back.").replace(" ", ""):
        if words in QUIT.words.split():
            raise EOFError
        by_key = [item for keys, item in listed if words in keys]
        by_title = [
            item for item in menu.items if item.title.lower().replace(" ", "").startswith(words)
        ]
        if by_key or by_title:
            return (by_key or by_title)[0]
        print(f"{quoted(words)} is not one of the choices.")
    return None


def say(*lines: str) -> None:
    """Print the lines that are not blank, with "by" for ×, which a screen reader calls "times"."""
    for line in filter(None, lines):
        print(line.replace("×", " by "))
