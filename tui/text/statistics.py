"""The statistics in words and tables, for the screen and the commands alike."""

from engine.opponents.roster import COMPUTERS, is_program
from engine.rules.game import BOTH_SIDES
from engine.rules.notation import counted, parse_board
from storage.statistics import CAT, LOSS, WIN, Statistics, Tally
from tui.model.training import Progress
from tui.text.grids import labelled_board, table
from tui.text.narration import local_time, opponent_title, player_title
from tui.text.puzzles import progress_facts

STREAK_NOUNS = {WIN: ("win", "wins"), CAT: ("cat", "cats"), LOSS: ("loss", "losses")}


def reset_question(name: str | None, has_names: bool = True) -> tuple[str, str]:
    whose = _whose(name) if has_names else "the"
    others = "" if name is None else " Other players keep theirs."
    return (
        f"Reset {whose} statistics?",
        f"The totals and the ladder start again from zero.{others} "
        "Past games stay in the history, and you can undo this later.",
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


def two_player(stats: Statistics) -> str:
    x, cat, o = stats.totals.two_player
    return f"X {x:,}, cat {cat:,}, O {o:,}" if any(stats.totals.two_player) else ""


def head_to_head(stats: Statistics) -> list[tuple[str, str]]:
    """One player's score against each other person, whichever side they took."""
    if stats.player is None:
        return []
    rivals = {name for key in stats.totals.counts for name in key.people} - {stats.player}
    scores = {rival: stats.totals.between(stats.player, rival) for rival in sorted(rivals)}
    return [
        ("Versus", f"{player_title(rival)}: {won:,} won, {cat:,} cat, {lost:,} lost")
        for rival, (won, cat, lost) in scores.items()
    ]


def without_games(stats: Statistics) -> list[str]:
    """What to say when no game against the computer counts."""
    if two_player(stats):
        scores = [f"{name} {score}." for name, score in head_to_head(stats)]
        return ["No games yet against the computer.", f"Two players: {two_player(stats)}.", *scores]
    return [f"No games yet {period(stats)}".strip() + "."]


def breakdown(stats: Statistics) -> dict[str, list[tuple[str, Tally]]]:
    """The rows of three tables, by their headings."""
    opponents, sides = stats.by_opponent, stats.by_side
    programs = sorted(
        name for name in map(str, opponents) if is_program(name) and name.isprintable()
    )
    return {
        "Opponent": [
            (opponent_title(name), opponents[name])
            for name in (*COMPUTERS, *programs)
            if name in opponents
        ],
        "Board": [
            (parse_board(name).title, tally) for name, tally in sorted(stats.by_board.items())
        ],
        "Side": [(f"As {side.upper()}", sides[side]) for side in BOTH_SIDES if side in sides],
    }


def highlights(stats: Statistics) -> list[tuple[str, str]]:
    if not stats.form:
        return []
    latest, length = stats.current_streak
    best = f"{counted(stats.best_winning_streak, 'win')}, {stats.best_unbeaten_streak:,} unbeaten"
    facts = [("Streak", counted(length, *STREAK_NOUNS[latest])), ("Best streaks", best)]
    if stats.judged:
        share = 100 * stats.kept // stats.judged  # Rounded down, so 100% means every move.
        facts.append(("No mistake in", f"{share}% of {counted(stats.judged, 'judged move')}"))
    if stats.unjudged:
        facts.append(("Not judged", f"{counted(stats.unjudged, 'game')} so far"))
    if two_player(stats):
        facts.append(("Two players", two_player(stats)))
    return facts + head_to_head(stats)


def statistics_lines(stats: Statistics, puzzles: Progress) -> list[str]:
    puzzle_lines = [f"{name:<15}{fact}" for name, fact in progress_facts(puzzles)]
    if not stats.overall.games:
        return without_games(stats) + puzzle_lines
    you, cat, computer = stats.totals.against_computer
    rows = [
        (name, tally.games, tally.wins, tally.cats, tally.losses, tally.assisted_wins)
        for rows in ([("Overall", stats.overall)], *breakdown(stats).values())
        for name, tally in rows
    ]
    recent = ("Recent form", f"{' '.join(stats.form[-20:])} (latest last)")
    lines = [
        f"You {you:,}, cat {cat:,}, computer {computer:,} {period(stats)}".strip() + ".",
        "",
        *table(("", "Games", "Won", "Cat", "Lost", "Assisted wins"), rows),
        "",
        *(f"{name:<15}{fact}" for name, fact in (*highlights(stats), recent)),
        *puzzle_lines,
    ]
    for name, tallies in sorted(stats.by_opening.items()):
        labels = {cell: record(tally) for cell, tally in tallies.items()}
        board = parse_board(name)
        lines += ["", f"By your first move on {board.title} (won-cat-lost):"]
        lines += labelled_board(board.start, labels)
    return lines


def record(tally: Tally) -> str:
    return f"{tally.wins}-{tally.cats}-{tally.losses}"
