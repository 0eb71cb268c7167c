"""Puzzles in words, and as JSON."""

from datetime import date
from typing import Any

from engine.puzzles.fresh import GRADE_BY_WEEKDAY, GRADES
from engine.puzzles.lessons import all_lessons
from engine.puzzles.puzzle import Puzzle
from engine.review.explanation import explain
from engine.rules.game import Rules, other
from engine.wording import counted, own_moves, sentence, where_to_play
from storage.rows import Game
from tui.console.grids import labelled_board
from tui.game.progress import Progress
from tui.game.solving import Clue, Solving
from tui.game.tasks import Task


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "board": puzzle.board.name,
        "moves": puzzle.moves,
        "to_move": puzzle.position.turn,
        "goal": puzzle.goal,
        "within": puzzle.within,
        "solutions": puzzle.solutions,
        "idea": puzzle.idea and puzzle.idea.name,
    }


def puzzle_lines(puzzle: Puzzle) -> list[str]:
    board = puzzle.board
    return [
        *labelled_board(puzzle.position, {}),
        "",
        f"{board.title}. {board.how_to_win}",
        question(puzzle),
    ]


def puzzle_line(puzzle: Puzzle) -> str:
    moves = " ".join(map(puzzle.board.coordinate, puzzle.moves))
    return f"{puzzle.board.name}, after {moves or 'no move'}: {question(puzzle)}"


def question(puzzle: Puzzle, says_where: bool = True) -> str:
    position = puzzle.position
    you = f"You are {position.turn.upper()}{where_to_play(position) if says_where else ''}."
    in_time = f"win in {counted(own_moves(puzzle.within), 'move')}"
    if puzzle.theme:
        and_then = f", and {in_time}" if puzzle.goal == "win" and puzzle.within > 1 else ""
        return f"{you} {sentence(puzzle.theme.aim + and_then)}"
    if puzzle.goal == "finish":
        return f"{you} Now finish the win."
    if puzzle.slip and puzzle.goal == "better":
        aim = (
            "the move that wins" if puzzle.slip.comment.verdict == "missed win" else "a better move"
        )
        return (
            f"{you} The game went on with {puzzle.board.the_cell(puzzle.slip.played)}. Find {aim}."
        )
    if puzzle.goal == "win":
        return f"{you} {sentence(in_time)}"
    danger = "win" if puzzle.within == 2 or len(position.defences) == 1 else "trap you"
    return (
        f"{you} {other(position.turn).upper()} is about to {danger}. Find the move that stops it."
    )


def origin(task: Task) -> str:
    if task.source == "fresh":
        kind = task.key.split()[0]
        return f"Difficulty {int(kind) + 1} of {len(GRADES)}" if kind.isdigit() else "A weak spot"
    if task.source == "mine":
        return "From your own games"
    if task.is_a_repeat:
        return "Lesson: once more"
    if task.lesson:
        return f"Lesson: {task.step} of {task.lesson.last_step}" if task.step else "Lesson"
    if task.is_the_classic_daily:
        return "Daily: classic"
    grade = GRADE_BY_WEEKDAY[date.fromisoformat(task.key).weekday()]
    return f"Daily: difficulty {grade + 1}"


def verdict(solving: Solving) -> str:
    """Give the verdict on the move that was tried last, or explain the example or the answer."""
    puzzle, ruling, rival = solving.task.puzzle, solving.ruling, other(solving.side).upper()
    the_cell = puzzle.board.the_cell
    if solving.stage == "example":
        return f"Here {_step(solving, len(puzzle.moves))}"
    if solving.stage == "shown":
        ply = len(solving.puzzle.moves)
        cells = solving.puzzle.solutions or [*solving.moves, *solving.to_show][ply : ply + 1]
        return f"The answer is {_either([*map(the_cell, cells)])}. {_moral(solving, ply)}"
    if ruling is None or solving.tried is None:
        return ""
    if solving.stage == "solved":
        cheer = "Lesson done!" if solving.ends_a_lesson else "Solved!"
        return f"{cheer} {_moral(solving, len(puzzle.moves))}"
    move, reply = the_cell(solving.tried), "".join(map(the_cell, ruling.line[:1]))
    if ruling.verdict == "right":
        return f"Right! {rival} played {reply}."
    if ruling.words:
        return ruling.words
    if ruling.verdict == "later":
        return sentence(f"{move} wins too, but there is a faster way")
    if puzzle.goal == "idea" and puzzle.theme:
        answer = _step(solving, len(puzzle.moves) + 1) if reply else ""
        return f"{sentence(f'{move} does not {puzzle.theme.aim}')} {answer}".strip()
    if ruling.moves_to_end:
        moves = own_moves(ruling.moves_to_end)
        when = f" in {moves} moves" if moves > 1 else ""
        return sentence(f"{move} loses: {rival} plays {reply}, and wins{when}")
    return sentence(
        f"{move} lets {rival} escape, by playing {reply}" if reply else f"{move} only draws"
    )


def _moral(solving: Solving, ply: int) -> str:
    """Say what one move of the solution does."""
    puzzle = solving.task.puzzle
    move = puzzle.board.the_cell([*solving.moves, *solving.to_show][ply])
    if point := solving.point_at(ply):
        return sentence(f"{move} {point.clause}")
    if puzzle.slip and puzzle.slip.comment.verdict == "mistake" and puzzle.goal == "better":
        fault = explain(puzzle.position, *puzzle.slip).fault
        return fault and f"In the game, {fault}"
    return "The other moves lose." if puzzle.goal == "hold" else f"Nothing stops {move}."


def _step(solving: Solving, ply: int) -> str:
    cell, point = [*solving.moves, *solving.to_show][ply], solving.point_at(ply)
    played = f"{'XO'[ply % 2]} plays {solving.task.puzzle.board.the_cell(cell)}"
    return f"{played}, which {point.clause}." if point else f"{played}."


def last_step(solving: Solving) -> str:
    """Describe the last move on the board, while the answer is stepped through."""
    if len(solving.moves) == len(solving.task.puzzle.moves):
        return "This is how the puzzle began."
    return _step(solving, len(solving.moves) - 1)


def hint(clue: Clue, board: Rules, is_aloud: bool = False) -> str:
    if not clue.cells:
        return f"Hint: {clue.idea.aim if clue.idea else 'think of the reply to each move'}."
    if not is_aloud:
        return "Look at the cells that are lit."
    return f"Look at {board.name_of_cells(clue.cells)}."


def way_on(solving: Solving) -> str:
    if not solving.is_over:
        return "to try again"
    if solving.task.is_example:
        return "to see the move" if solving.to_show else "to try it yourself"
    return "to go on" if solving.task.lesson else "for the next puzzle"


def other_daily(task: Task) -> str:
    if task.source != "daily":
        return ""
    which = "harder one, on another board" if task.is_the_classic_daily else "easier one, on 3×3"
    return f"Type d for today's {which}."


def after_a_game(task: Task, game: Game) -> str:
    if task.puzzle.slip and task.puzzle.moves == game.match.moves[: len(task.puzzle.moves)]:
        return "This is from the game that you just played."
    return "No mistake of yours was found in that game, so here is another puzzle."


def no_credit(solving: Solving) -> str:
    if solving.counts or not solving.task.earlier:
        return ""
    done = "solved this" if solving.task.earlier.solved else "seen the answer"
    return f"You have {done} today, so this is just for practice."


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def progress_facts(progress: Progress) -> list[tuple[str, str]]:
    lessons = all_lessons()
    done = sum(progress.steps_done(each) == each.last_step for each in lessons)
    facts = [
        ("Puzzles", progress.tried and f"{progress.solved:,} of {progress.tried:,} solved"),
        ("Daily streak", progress.streak and counted(progress.streak, "day")),
        ("Mistakes", progress.due and f"{progress.due:,} to practise"),
        ("Lessons", done and f"{done} of {len(lessons)} done"),
    ]
    return [(name, str(fact)) for name, fact in facts if fact]
