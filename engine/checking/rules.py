"""Each assignment's rules, in the words of a student's report."""

from typing import NamedTuple


class Rule(NamedTuple):
    words: str
    follows: tuple[str, ...] = ()
    """The rules whose faults would cause faults in this one."""


_TREE = ("final_boards", "children")
_OUTCOME = (*_TREE, "final_state")
_DISTANCE = (*_OUTCOME, "moves_to_end")

TTT = {
    "answer_file": Rule(
        "Called as ttt.py ANSWER_FILE LAYOUT, it writes a cell on the first of three lines, and "
        "prints that cell too."
    ),
    "legal": Rule("The cell is empty.", _TREE),
    "never_loses": Rule("No game from the empty board beats it, on either side.", ("best_result",)),
    "best_result": Rule("Its move keeps the best result that the position allows.", _OUTCOME),
    "soonest_win": Rule("Of winning moves, it takes one that wins soonest.", _DISTANCE),
    "latest_loss": Rule("In a lost position, it takes a move that loses latest.", _DISTANCE),
    "random_ties": Rule("Among equally good moves it chooses at random."),
    "in_time": Rule("It answers in time, on any board but the empty one."),
    "final_state": Rule("A node's final_state is x, o or d, under perfect play.", _TREE),
    "moves_to_end": Rule("A node's moves_to_end counts both sides' best moves.", _OUTCOME),
    "children": Rule("A node has one child for each legal move.", ("final_boards",)),
    "final_boards": Rule(
        "On a finished board endState is the result, best_move is -1 and moves_to_end is 0. "
        "Elsewhere endState is None."
    ),
}
CS50 = {
    "player": Rule("It returns whose turn it is. X moves first."),
    "actions": Rule("It returns a set with a tuple (row, column) for each empty cell."),
    "result": Rule(
        "It returns a new board with the move made, and raises an exception for a move that is "
        "not allowed.",
        ("player",),
    ),
    "winner": Rule("It returns X or O if that side has three in a line, and otherwise None."),
    "terminal": Rule("It returns True if the game is over, and otherwise False.", ("winner",)),
    "utility": Rule("It returns 1 if X has won, -1 if O has won, and 0 for a draw.", ("winner",)),
    "minimax": Rule(
        "It returns a move with the best result, or None on a finished board.",
        ("player", "winner", "terminal", "utility"),
    ),
}
ASSIGNMENTS = {"ttt": TTT, "cs50": CS50}
