"""The statistics in words and tables, for the screen and the commands alike."""

from engine.opponents.roster import COMPUTERS
from engine.rules.game import BOTH_SIDES
from engine.rules.notation import counted, parse_board
from storage.statistics import CAT, LOSS, WIN, Statistics, Tally
from tui.text.grids import labelled_board, table
from tui.text.narration import local_time

RESET_QUESTION = (
    "Reset the statistics?",
    "The scoreboard and the statistics start again from zero. "
    "Past games stay in the history, and you can undo this later.",
)
ERASE_QUESTION = (
    "Erase the whole history?",
    "Every game is deleted, and the statistics with them. This is final: it cannot be undone.",
)
STREAK_NOUNS = {WIN: ("win", "wins"), CAT: ("cat", "cats"), LOSS: ("loss", "losses")}


def period(stats: Statistics) -> str:
    return f"since the reset of {local_time(stats.last_reset)}" if stats.last_reset else ""


def two_player(stats: Statistics) -> str:
    x, cat, o = stats.two_player
    return f"X {x:,}, cat {cat:,}, O {o:,}" if any(stats.two_player) else ""


def without_games(stats: Statistics) -> list[str]:
    """What to say when no game against the computer counts."""
    if two_player(stats):
        return ["No games yet against the computer.", f"Two players: {two_player(stats)}."]
    return [f"No games yet {period(stats)}".strip() + "."]


def breakdown(stats: Statistics) -> list[tuple[str, Tally]]:
    opponents, sides = stats.by_opponent, stats.by_side
    return [
        ("Overall", stats.overall),
        *((name.capitalize(), opponents[name]) for name in COMPUTERS if name in opponents),
        *((f"As {side.upper()}", sides[side]) for side in BOTH_SIDES if side in sides),
        *sorted(stats.by_board.items()),
    ]


def highlights(stats: Statistics) -> list[tuple[str, str]]:
    if not stats.form:
        return []
    latest, length = stats.current_streak
    best = f"{counted(stats.best_winning_streak, 'win')}, {stats.best_unbeaten_streak:,} unbeaten"
    facts = [("Streak", counted(length, *STREAK_NOUNS[latest])), ("Best streaks", best)]
    if stats.judged:
        share = 100 * stats.kept // stats.judged  # Rounded down, so 100% means every move.
        facts.append(("Kept outcome", f"{share}% of {counted(stats.judged, 'judged move')}"))
    if stats.ungraded:
        facts.append(("Not graded", f"{counted(stats.ungraded, 'game')} so far"))
    if two_player(stats):
        facts.append(("Two players", two_player(stats)))
    return facts


def statistics_lines(stats: Statistics) -> list[str]:
    if not stats.overall.games:
        return without_games(stats)
    you, cat, computer = stats.totals.against_computer
    rows = [
        (name, tally.games, tally.wins, tally.cats, tally.losses, tally.assisted_wins)
        for name, tally in breakdown(stats)
    ]
    recent = ("Recent form", f"{' '.join(stats.form[-20:])} (latest last)")
    lines = [
        f"You {you:,}, cat {cat:,}, computer {computer:,} {period(stats)}".strip() + ".",
        "",
        *table(("", "Games", "Won", "Cat", "Lost", "Assisted wins"), rows),
        "",
        *(f"{name:<14}{fact}" for name, fact in (*highlights(stats), recent)),
    ]
    for name, tallies in sorted(stats.by_opening.items()):
        labels = {cell: record(tally) for cell, tally in tallies.items()}
        lines += ["", f"By your first move on {name} (won-cat-lost):"]
        lines += labelled_board(parse_board(name).start, labels)
    return lines


def record(tally: Tally) -> str:
    return f"{tally.wins}-{tally.cats}-{tally.losses}"
