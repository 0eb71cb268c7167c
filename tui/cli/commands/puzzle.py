"""Print a puzzle without its answer: today's, another day's, one from a seed, or
those that are due from your own games. To solve them, open Learn in the game.

examples:
  catsgame puzzle
  catsgame puzzle --board ultimate --seed 7 --json
  catsgame puzzle --idea four-three
  catsgame puzzle --mine --player Ann
"""

import json
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from datetime import UTC, date, datetime
from textwrap import fill

from engine.errors import quoted
from engine.games import MAIN_GAMES, kind_of
from engine.puzzles.fresh import GRADES, graded_puzzle, puzzle_of_the_day, puzzle_on
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.themed import puzzle_about
from engine.rules.game import Rules
from engine.rules.notation import parse_board
from engine.search.budget import Budget
from engine.wording import counted
from storage.totals import boards_named
from tui.cli.stored import named_player, open_store
from tui.console.parser import Parser, UsageError, complain
from tui.console.progress import progress
from tui.game.judging import judge_a_long_game, judge_quick_games
from tui.game.own_tasks import OwnTasks
from tui.game.progress import Logbook, local_now
from tui.wording.puzzles import puzzle_fields, puzzle_line, puzzle_lines

SECONDS_FOR_LARGER_BOARDS = 10


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("--board", help="like 3x3, 15x15 or ultimate; default: any")
    which = parser.add_mutually_exclusive_group().add_argument
    which("--date", type=_day, metavar="YYYY-MM-DD", help="that day's puzzle (default: today)")
    which("--seed", type=int, metavar="N", help="a fresh puzzle, the same for the same N")
    which("--mine", action="store_true", help="those due from your own games, one a line")
    add("--idea", metavar="NAME", help="a puzzle on one idea; the names are below")
    lists = (f"ideas of {each.name}: {', '.join(kind_of(each).ideas)}" for each in MAIN_GAMES)
    wrapped = (fill(each, 79, subsequent_indent="  ", break_on_hyphens=False) for each in lists)
    parser.epilog = "\n\n".join([*wrapped, parser.epilog or ""])
    add("--player", metavar="NAME", help="whose, with --mine; default: the one who plays")
    add("--json", action="store_true", help="print one JSON object a line, with the answer")


def run(arguments: Namespace) -> int:
    board = None if arguments.board is None else parse_board(arguments.board)
    name, day = arguments.idea, arguments.date or local_now().date()
    home = None if name is None else _board_for(name, board)
    if arguments.mine:
        puzzles = [
            puzzle
            for puzzle in _due(arguments)
            if board in (None, puzzle.board)
            and (name is None or (puzzle.idea and puzzle.idea.name == name))
        ]
    elif home:
        seed = day if arguments.seed is None else arguments.seed
        puzzles = [puzzle_about(kind_of(home).ideas[name], home, seed)]
    elif arguments.seed is None:
        puzzles = [puzzle_of_the_day(day, board)]
    elif board:
        puzzles = [puzzle_on(board, arguments.seed)]
    else:
        puzzles = [graded_puzzle(arguments.seed % len(GRADES), arguments.seed)]

    for puzzle in puzzles:
        if arguments.json:
            print(json.dumps(puzzle_fields(puzzle)))
        else:
            print(puzzle_line(puzzle) if arguments.mine else "\n".join(puzzle_lines(puzzle)))
    if not puzzles and not arguments.json:
        print("No puzzle is due.")
    return 0


def _board_for(idea: str, board: Rules | None) -> Rules:
    """Return the board for a puzzle on `idea`: `board`, or the first main game with that idea."""
    for each in [board] if board else MAIN_GAMES:
        if idea in kind_of(each).ideas:
            return each
    where = f"of {board.name}" if board else "of any game"
    raise UsageError(f"{quoted(idea)} is not an idea {where} (see catsgame puzzle --help)")


def _due(arguments: Namespace) -> Iterator[Puzzle]:
    store = open_store(arguments)
    player = named_player(store, arguments)
    if player is None:
        player = store.settings.load().player
    with progress(lambda: ("Looking for mistakes", None)):
        judge_quick_games(store, player, Budget())
        time_left = Budget(SECONDS_FOR_LARGER_BOARDS)
        while not time_left.is_spent and judge_a_long_game(store, player, Budget()):
            pass
    if waiting := store.judgements.count_waiting(player):
        complain(f"{counted(waiting, 'game')} still to be examined; run this again for more")
    logbook = Logbook(store, player)
    boards = boards_named(each.board_name for each in logbook.due())
    return (task.puzzle for board in boards for task in OwnTasks(logbook, board).due(Budget()))


def _day(text: str) -> date:
    try:
        return datetime.strptime(text, "%Y-%m-%d").replace(tzinfo=UTC).date()
    except ValueError:
        raise ArgumentTypeError(f"{quoted(text)} is not a date like 2026-03-01") from None
