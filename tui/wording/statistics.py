"""The statistics in words and tables, for the screen and the commands alike."""

from engine.opponents.rating import Rating
from engine.opponents.roster import COMPUTERS, is_program
from engine.rules.game import BOTH_SIDES, Rules
from engine.rules.notation import parse_board
from engine.wording import counted
from storage.statistics import CAT, LOSS, WIN, Statistics, Tally
from tui.console.grids import table
from tui.game.training import Progress
from tui.wording.narration import (
    game_title,
    local_time,
    opponent_title,
    player_title,
    stored_board_title,
)
from tui.wording.progress import RESULT_HEADINGS, rating_words
from tui.wording.puzzles import progress_facts

STREAK_NOUNS = {WIN: ("win", "wins"), CAT: ("draw", "draws"), LOSS: ("loss", "losses")}


def reset_question(name: str | None, has_names: bool = True) -> tuple[str, str]:
    whose = _whose(name) if has_names else "the"
    others = "" if name is None else " Other players keep theirs."
    return (
        f"Reset {whose} statistics?",
        f"The scores, the ratings and the ladders start again.{others} "
        "Past games are kept, and you can undo this later.",
    )


def erase_question(name: str | None = None) -> tuple[str, str]:
    final = "This is final: it cannot be undone."
    if name is None:
        return (
            "Erase the whole history?",
            f"Every player's games and puzzles are deleted, and the statistics with them. {final}",
        )
    return (
        f"Erase {_whose(name)} games?",
        f"They are deleted, also those against other people. {final}",
    )


def _whose(name: str | None) -> str:
    return "everyone's" if name is None else f"{name or 'the unnamed player'}'s"


def period(stats: Statistics) -> str:
    return f"since the reset of {local_time(stats.last_reset)}" if stats.last_reset else ""


def merge_question(old: str, new: str) -> tuple[str, str]:
    return (
        f"Make {player_title(old)} and {new} one player?",
        f"There is already a player called {new}, who will then have the games and puzzles of "
        "both. This cannot be undone.",
    )


def remove_question(name: str) -> tuple[str, str]:
    return (
        f"Remove {player_title(name)}?",
        "Their games and puzzles are deleted, and that cannot be undone. Other players keep the "
        "games that they played against them.",
    )


def nothing_yet(stats: Statistics) -> str:
    return f"No games have been finished {period(stats) or 'yet'}."


def breakdown(stats: Statistics) -> dict[str, list[tuple[str, Tally]]]:
    """The rows of each table that has any, by their headings."""
    opponents, sides, totals = stats.by_opponent, stats.by_side, stats.totals
    programs = sorted(
        name for name in map(str, opponents) if is_program(name) and name.isprintable()
    )
    if stats.player is None:
        people = [("As X", Tally(*totals.two_player))]
    else:
        rivals = {name for key in totals.counts for name in key.people} - {stats.player}
        people = [
            (player_title(name), Tally(*totals.between(stats.player, name)))
            for name in sorted(rivals)
        ]
    tables = {
        "Computer": [
            ("All games", stats.overall),
            *(
                (opponent_title(name), opponents[name])
                for name in (*COMPUTERS, *programs)
                if name in opponents
            ),
            *((f"You as {side.upper()}", sides[side]) for side in BOTH_SIDES if side in sides),
        ],
        "Game": [
            (stored_board_title(name), tally) for name, tally in sorted(stats.by_board.items())
        ],
        "Friends": people,
    }
    played = {name: [row for row in rows if row[1].games] for name, rows in tables.items()}
    return {name: rows for name, rows in played.items() if rows}


def highlights(stats: Statistics) -> list[tuple[str, str]]:
    if not stats.form:
        return []
    latest, length = stats.current_streak
    best = f"{counted(stats.best_winning_streak, 'win')}, {stats.best_unbeaten_streak:,} unbeaten"
    facts = [("Streak", counted(length, *STREAK_NOUNS[latest])), ("Best streaks", best)]
    if stats.judged:
        share = 100 * stats.kept // stats.judged  # Rounded down, so 100% means every move.
        facts.append(("Accuracy", f"{share}% of {counted(stats.judged, 'move')}"))
    if stats.unjudged:
        facts.append(("Not checked", f"{counted(stats.unjudged, 'game')} so far"))
    if stats.overall.assisted_wins:
        facts.append(("With help", counted(stats.overall.assisted_wins, "win")))
    return facts


def statistics_lines(
    stats: Statistics, puzzles: Progress, ratings: dict[Rules, list[Rating]]
) -> list[str]:
    facts = [
        *(
            ("Rating", f"{rating_words(each[-1])} at {game_title(board)}")
            for board, each in ratings.items()
        ),
        *highlights(stats),
        *(
            [("Latest games", f"{' '.join(stats.form[-20:].replace(CAT, 'D'))} (latest last)")]
            if stats.form
            else []
        ),
        *progress_facts(puzzles),
    ]
    you, cat, computer = stats.totals.against_computer
    totals = (
        f"You {you:,}, computer {computer:,}, and {counted(cat, 'draw')} {period(stats)}".strip()
    )
    sections = [
        [f"{totals}."] if stats.overall.games else [] if stats.totals else [nothing_yet(stats)],
        *(_results(heading, rows) for heading, rows in breakdown(stats).items()),
        [f"{name:<15}{fact}" for name, fact in facts],
    ]
    for name, tallies in sorted(stats.by_opening.items()):
        board = parse_board(name)
        rows = [
            (board.place(cell), tallies[cell])
            for cell in sorted(tallies)
            if cell in range(board.size)
        ]
        sections.append(_results(f"First move at {game_title(board)}", rows))
    return [line for section in sections if section for line in (*section, "")][:-1]


def _results(heading: str, rows: list[tuple[str, Tally]]) -> list[str]:
    counts = ((name, tally.wins, tally.cats, tally.losses) for name, tally in rows)
    return table((heading, *RESULT_HEADINGS), counts)
