"""Counts, sentences and the values of positions, in words."""

from engine.rules.game import PLACES, Side, State
from engine.search.analysis import Value


def own_moves(moves_to_end: int) -> int:
    """Return how many of the moves to the end are the winner's.

    The screens count so, as in chess.
    """
    return (moves_to_end + 1) // 2


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Return a number with its noun, such as `1 move` or `4 moves`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentence(clause: object) -> str:
    """Make a clause a sentence.

    A coordinate or Python file name at its start is not capitalised.
    """
    text = str(clause)
    is_a_name = text[1:2].isdigit() or text.partition(" ")[0].endswith(".py")
    return f"{text if is_a_name else text[:1].upper() + text[1:]}."


def forecast(position: State, value: Value) -> str:
    """Return an answer file's last line: `x wins in 3 moves`, `draw in 9 moves`, `o has won`."""
    if position.result:
        return "draw" if position.result == "d" else f"{position.result} has won"
    if value.final_state is None:
        return "the result is unproven"
    ending = "draw" if value.final_state == "d" else f"{value.final_state} wins"
    if value.moves_to_end is None:
        return ending if value.proven else f"{ending}, but how soon is unproven"
    return f"{ending} in {counted(value.moves_to_end, 'move')}"


def prospect(value: Value, side: Side) -> str:
    """Say what a move leads to for the side that makes it: `wins in 3`, `cat`, `loses in 2`."""
    if value.final_state is None:
        return "unproven"
    if value.final_state == "d":
        return "cat"
    verb = "wins" if value.final_state == side else "loses"
    return verb if value.moves_to_end is None else f"{verb} in {value.moves_to_end}"


def short_prospect(value: Value, side: Side) -> str:
    """Return `prospect` in three characters at most: `W3`, `=`, `L2`, or `?` if it is unproven."""
    if value.final_state in (None, "d"):
        return "=" if value.final_state else "?"
    return f"{'W' if value.final_state == side else 'L'}{value.moves_to_end or ''}"


def where_to_play(position: State) -> str:
    """Return a phrase that says which small board to play in, or "" if the game has none."""
    if not position.claims:
        return ""
    first, *others = position.regions_in_play
    return ", in any open board" if others else f", in the {PLACES[first]} board"
