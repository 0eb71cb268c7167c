"""Puzzles, line by line."""

from engine.errors import GameError
from engine.search.budget import Budget
from tui.model.actions import PUZZLE, QUIT, list_words, typed_action
from tui.model.options import DIGITS
from tui.model.session import Session
from tui.model.solving import Solving
from tui.plain.talk import ask, describe, read_cell
from tui.text import puzzles
from tui.text.narration import sentence

ACTIONS = (*PUZZLE, QUIT)
HELP = f"Type a cell, or: {list_words(ACTIONS)}."


def solve_puzzles(session: Session) -> None:
    """Until the player goes back to the game. Quitting raises EOFError, like the end of input."""
    training, digits = session.training(), DIGITS[session.options.digits]
    print(HELP)
    game = session.lost_game
    task = training.task_from(game, Budget()) if game else training.next_task(Budget())
    solving = _set(Solving(task, training))
    while True:
        words = ask("Type n for the next puzzle." if solving.is_over else "Your move.")
        try:
            match typed_action(ACTIONS, words or "help"):
                case "back":
                    return
                case "quit":
                    raise EOFError
                case "next":
                    solving = _set(Solving(training.next_task(Budget()), training))
                case "daily":
                    solving = _set(Solving(training.todays_task(Budget()), training))
                case "answer":
                    solving.give_up(solving.answer(Budget()))
                    _tell(solving)
                case "board":
                    print(describe(solving.position))
                case "help":
                    print(HELP)
                case _:
                    cell = read_cell(solving.position, digits, words)
                    solving.play(cell, solving.judge(cell, Budget()))
                    _tell(solving)
        except GameError as refusal:
            print(sentence(refusal))
        if session.trouble:
            print(f"Not saved yet: the database {session.trouble.cause}.")


def _set(solving: Solving) -> Solving:
    puzzle = solving.task.puzzle
    size = puzzle.board.title.replace("×", " by ")
    print(f"{puzzles.origin(solving.task)}, on {size}. {describe(solving.position)}")
    print(puzzles.question(puzzle), puzzles.small_print(puzzle))
    return solving


def _tell(solving: Solving) -> None:
    print(puzzles.verdict(solving))
    if len(solving.to_show) > 1:
        print(
            f"The line is {', '.join(map(solving.task.puzzle.board.cell_name, solving.to_show))}."
        )
    while solving.to_show:
        solving.show_next()
    if solving.has_gone_astray:
        solving.try_again()
        print("Try again.")
    elif not solving.is_over:
        print(describe(solving.position))
