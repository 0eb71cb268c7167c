"""Puzzles, line by line."""

from engine.errors import GameError
from engine.search.budget import Budget
from engine.wording import sentence
from tui.game.options import DIGITS
from tui.game.session import Session
from tui.game.solving import Solving
from tui.game.tasks import Task, todays_task, wants_classic
from tui.game.training import Training
from tui.menus.learning import lesson_menu, puzzle_menu
from tui.plain.talk import agrees_to, ask, choose_from, describe, say, typed_cell
from tui.plain.words import IN_A_PUZZLE, command_for, list_words
from tui.wording import puzzles
from tui.wording.questions import GIVE_UP_THE_DAILY

HELP = f"Type a cell, or: {list_words(IN_A_PUZZLE)}."


def solve_puzzles(session: Session, training: Training, first: Task) -> None:
    """Set puzzles until the player goes back to the game.

    Quitting raises EOFError, like the end of input.
    """
    digits = DIGITS[session.options.digits]
    print(HELP)
    solving = _set(Solving(first, training))
    while True:
        words = ask(f"Type n {puzzles.way_on(solving)}." if solving.is_over else "Your move.")
        try:
            match command_for(IN_A_PUZZLE, words or "help"):
                case "back":
                    return
                case "quit":
                    raise EOFError
                case "next":
                    solving = _set(Solving(training.next_task(Budget()), training))
                case "choose":
                    if choose_from(puzzle_menu(training)):
                        solving = _set(Solving(training.next_task(Budget()), training))
                case "lessons":
                    if choose_from(lesson_menu(training, solving.position.board)):
                        solving = _set(Solving(training.next_task(Budget()), training))
                case "daily":
                    is_classic = wants_classic(session.match.board, solving.task)
                    task = todays_task(training.logbook, Budget(), is_classic)
                    solving = _set(Solving(task, training))
                case "hint":
                    solving.accept_hint(clue := solving.next_clue(Budget()))
                    print(puzzles.hint(clue, solving.position.board, is_aloud=True))
                case "answer" if solving.would_lose_the_day and not agrees_to(GIVE_UP_THE_DAILY):
                    pass
                case "answer":
                    solving.give_up(solving.answer(Budget()))
                    _tell(solving)
                case "board":
                    print(describe(solving.position))
                case "help":
                    print(HELP)
                case _:
                    cell = typed_cell(solving.position, digits, words)
                    solving.play(cell, solving.judge(cell, Budget()))
                    _tell(solving)
        except GameError as refusal:
            print(sentence(refusal))
        if session.trouble:
            print(f"Not saved yet: the database {session.trouble.cause}.")


def _set(solving: Solving) -> Solving:
    task, board = solving.task, solving.position.board
    if task.lesson and task.is_example:
        say(f"Lesson: {task.lesson.title}. {task.lesson.text}", describe(task.puzzle.position))
        say(puzzles.verdict(solving))
        solving.show_next()
        say(describe(solving.position))
        return solving
    origin = puzzles.origin(task)
    say(f"{origin}." if task.lesson else f"{origin}: {board.title}. {board.how_to_win}")
    say(describe(solving.position), puzzles.no_credit(solving))
    say(puzzles.other_daily(task), puzzles.question(task.puzzle))
    return solving


def _tell(solving: Solving) -> None:
    print(puzzles.verdict(solving))
    is_a_line = len(solving.to_show) > 1
    while solving.to_show:
        solving.show_next()
        if is_a_line:
            print(puzzles.last_step(solving))
    if solving.has_gone_astray:
        solving.try_again()
        print("Try again.")
    elif not solving.is_over:
        print(describe(solving.position))
