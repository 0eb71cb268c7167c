"""Puzzles in words, and as JSON."""

from datetime import date
from typing import Any

from engine.puzzles.fresh import GRADE_BY_WEEKDAY, GRADES
from engine.puzzles.puzzle import Puzzle
from engine.review.reasons import at_a_glance, patterns_of
from engine.rules.game import other
from engine.rules.notation import replay
from engine.wording import counted, own_moves, sentence, where_to_play
from tui.console.grids import labelled_board
from tui.game.puzzles import Progress, Solving, Task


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
    board = puzzle.board
    return [
        *labelled_board(puzzle.position, {}),
        "",
        f"{board.title}. {board.lesson}",
        question(puzzle),
    ]


def puzzle_line(puzzle: Puzzle) -> str:
    moves = " ".join(map(puzzle.board.coordinate, puzzle.moves))
    return f"{puzzle.board.name}, after {moves or 'no move'}: {question(puzzle)}"


def question(puzzle: Puzzle, says_where: bool = True) -> str:
    position = puzzle.position
    you = f"You are {position.turn.upper()}{where_to_play(position) if says_where else ''}."
    if puzzle.goal == "win":
        return f"{you} Win in {counted(own_moves(puzzle.within), 'move')}."
    danger = "win" if position.defences and not puzzle.board.regions else "trap you"
    return (
        f"{you} {other(position.turn).upper()} is about to {danger}. Find the move that stops it."
    )


def origin(task: Task) -> str:
    if task.source == "fresh":
        return f"Difficulty {int(task.key) + 1} of {len(GRADES)}"
    if task.source == "mine":
        return "From your own games"
    grade = GRADE_BY_WEEKDAY[date.fromisoformat(task.key).weekday()]
    return f"Daily: difficulty {grade + 1}"


def verdict(solving: Solving) -> str:
    """On the move that was tried last."""
    puzzle, ruling, rival = solving.task.puzzle, solving.ruling, other(solving.side).upper()
    the_cell = puzzle.board.the_cell
    if solving.stage == "shown":
        return f"The answer is {_either([*map(the_cell, puzzle.solutions)])}. {idea(solving)}"
    if ruling is None or solving.tried is None:
        return ""
    if solving.stage == "solved":
        return f"Solved! {idea(solving)}"
    move, reply = the_cell(solving.tried), "".join(map(the_cell, ruling.line[:1]))
    if ruling.verdict == "right":
        return f"Right! {rival} played {reply}."
    if ruling.verdict == "later":
        return sentence(f"{move} wins too, but there is a faster way")
    if ruling.moves_to_end:
        moves = own_moves(ruling.moves_to_end)
        when = f" in {moves} moves" if moves > 1 else ""
        return sentence(f"{move} loses: {rival} plays {reply}, and wins{when}")
    return sentence(
        f"{move} lets {rival} escape, by playing {reply}" if reply else f"{move} only draws"
    )


def idea(solving: Solving) -> str:
    """What the solution shows, in words that carry over to other games."""
    puzzle = solving.task.puzzle
    position, line = puzzle.position, [*solving.moves, *solving.to_show][len(puzzle.moves) :]
    rival, after = other(position.turn).upper(), position.play(line[0])
    if after.result:
        return "Always look for a win first."
    if puzzle.board.regions and puzzle.goal == "hold":
        return f"The other moves send {rival} where {rival} can force a win."
    if puzzle.board.regions:
        return sentence(f"it {at_a_glance(position, line[0])}")
    if puzzle.goal == "win":
        if patterns_of(puzzle.board).makes_a_fork(position, line[0]):
            return "That was a fork: two ways to win at once."
        if after.threats(position.turn):
            return f"{rival} had to block, which gave you two ways to win at once."
        return "That got more ways to win ready than could be stopped."
    if position.defences:
        return f"That was a block: {rival} had only one more mark to make."
    if after.threats(position.turn):
        return f"That was a counterattack: {rival} must block, and has no time for the trap."
    return f"That stops {rival} from getting two ways to win at once."


def last_step(solving: Solving) -> str:
    """While the answer is stepped through."""
    puzzle, moves = solving.task.puzzle, solving.moves
    if len(moves) == len(puzzle.moves):
        return "This is how the puzzle began."
    before = replay(puzzle.board, moves[:-1])[-1]
    point = at_a_glance(before, moves[-1])
    played = f"{before.turn.upper()} plays {puzzle.board.the_cell(moves[-1])}"
    return f"{played}, which {point}." if point else f"{played}."


def no_credit(solving: Solving) -> str:
    if solving.counts or not solving.task.earlier:
        return ""
    done = "solved this" if solving.task.earlier.solved else "seen the answer"
    return f"You have {done} today, so this is just for practice."


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def progress_facts(progress: Progress) -> list[tuple[str, str]]:
    facts = [
        ("Puzzles", progress.tried and f"{progress.solved:,} of {progress.tried:,} solved"),
        ("Daily streak", progress.streak and counted(progress.streak, "day")),
        ("Mistakes", progress.due and f"{progress.due:,} to practise"),
        ("Most often", progress.commonest and progress.commonest[0]),
    ]
    return [(name, str(fact)) for name, fact in facts if fact]
