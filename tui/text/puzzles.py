"""Puzzles in words, and as JSON."""

from typing import Any

from engine.analysis.puzzles.fresh import GRADES
from engine.analysis.puzzles.puzzle import Puzzle
from engine.analysis.wording import where_to_play
from engine.rules.game import other
from engine.rules.notation import counted
from tui.model.solving import Solving
from tui.model.training import Progress, Task
from tui.text.grids import labelled_board
from tui.text.narration import sentence


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "board": puzzle.board.name,
        "moves": puzzle.moves,
        "to_move": puzzle.position.turn,
        "goal": puzzle.goal,
        "within": puzzle.within,
        "solutions": puzzle.solutions,
    }


def puzzle_lines(puzzle: Puzzle) -> list[str]:
    return [*labelled_board(puzzle.position, {}), "", f"{puzzle.board.title}. {question(puzzle)}"]


def puzzle_line(puzzle: Puzzle) -> str:
    moves = " ".join(map(puzzle.board.coordinate, puzzle.moves))
    return f"{puzzle.board.name}, after {moves or 'no move'}: {question(puzzle)}"


def question(puzzle: Puzzle) -> str:
    position = puzzle.position
    return f"{position.turn.upper()} to move{where_to_play(position)}. {goal(puzzle)}"


def goal(puzzle: Puzzle) -> str:
    if puzzle.goal == "hold":
        return "Find a move that holds."
    return "Win at once." if puzzle.within == 1 else f"Win in {puzzle.within}."


def small_print(puzzle: Puzzle) -> str:
    if puzzle.goal == "hold" and puzzle.within == puzzle.position.moves_to_a_cat:
        return "It must keep you from losing, against any play."
    if puzzle.goal == "hold":
        return f"{other(puzzle.position.turn).upper()} must not win within {puzzle.within} moves."
    return (
        f"That is {counted((puzzle.within + 1) // 2, 'move')} of yours, against the best defence."
    )


def origin(task: Task) -> str:
    if task.source == "fresh":
        return f"Grade {int(task.key) + 1} of {len(GRADES)}"
    return "From your own games" if task.source == "mine" else "Today's puzzle"


def verdict(solving: Solving) -> str:
    """On the move that was tried last."""
    puzzle, ruling, rival = solving.task.puzzle, solving.ruling, other(solving.side).upper()
    name = puzzle.board.cell_name
    if solving.stage == "shown":
        return f"The answer: {_either([name(cell) for cell in puzzle.solutions])}."
    if ruling is None or solving.tried is None:
        return ""
    move = name(solving.tried)
    if solving.stage == "solved":
        others = [name(cell) for cell in puzzle.solutions if cell != solving.tried]
        also = f". So would {_either(others)}" if others else ""
        return "Solved!" if puzzle.goal == "win" else f"Solved! {sentence(f'{move} holds{also}')}"
    if ruling.verdict == "right":
        return f"Right. {rival} answers {name(ruling.line[0])}."
    if ruling.verdict == "later":
        when = f"in {ruling.moves_to_end}" if ruling.moves_to_end else "later"
        return sentence(f"{move} wins too, but only {when}. There is a win in {solving.within}")
    if ruling.moves_to_end:
        return sentence(
            f"{move} loses in {ruling.moves_to_end}: {rival} answers {name(ruling.line[0])}"
        )
    escape = f": {rival} answers {name(ruling.line[0])}" if ruling.line else ""
    return sentence(f"{move} does not win in {solving.within}{escape}")


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def progress_facts(progress: Progress) -> list[tuple[str, str]]:
    facts = []
    if progress.tried:
        solved = f"{progress.solved:,} of {progress.tried:,}, {progress.first_try:,} at first try"
        facts.append(("Puzzles solved", solved))
    if progress.streak:
        facts.append(("Daily streak", counted(progress.streak, "day")))
    if progress.commonest:
        kind, times = progress.commonest
        facts.append(("Your mistakes", f"{progress.due:,} due, {progress.learned:,} learned"))
        facts.append(("Most often", f"{kind} ({times:,})"))
    return facts
