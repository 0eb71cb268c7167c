"""Which opponent is a player's own size: the ladder, the next game to try, and `auto`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from engine.opponents.levels import LEVELS
from engine.opponents.roster import plays_on
from engine.rules.game import Result, Rules, Side

AUTO = "auto"
Outcome = Literal["won", "cat", "lost"]
NAMES = list(LEVELS)
FIRST_AUTO_LEVEL = "level2"
POINTS: dict[Outcome, int] = {"won": 2, "cat": 1, "lost": -2}
POINTS_TO_MOVE = 4
"""Two wins in a row move `auto` up, and so do four cats. Two losses move it down."""
LOSSES_BEFORE_AN_OFFER = 3


class Played(NamedTuple):
    """A finished game against the computer, as the person sees it."""

    opponent: str
    outcome: Outcome
    assisted: bool


def outcome_of(result: Result, side: Side) -> Outcome:
    return "cat" if result == "d" else "won" if result == side else "lost"


class Rung(NamedTuple):
    opponent: str
    is_climbed: bool
    record: tuple[int, int, int]
    """Won, cat and lost."""

    @property
    def a_cat_will_do(self) -> bool:
        return self.opponent == "perfect"


def rungs(board: Rules, games: Mapping[Played, int]) -> list[Rung]:
    """From the bottom. Only a game without help climbs one."""
    ladder = []
    for name in filter(lambda name: plays_on(name, board), (*NAMES, "classic", "perfect")):
        won, cat, lost = (
            games.get(Played(name, outcome, False), 0) + games.get(Played(name, outcome, True), 0)
            for outcome in POINTS
        )
        rung = Rung(name, Played(name, "won", False) in games, (won, cat, lost))
        held = rung.a_cat_will_do and Played(name, "cat", False) in games
        ladder.append(rung._replace(is_climbed=rung.is_climbed or held))
    return ladder


def next_rung(ladder: Sequence[Rung]) -> Rung | None:
    """Above the highest level beaten, so that nobody is sent back down; then any that is left."""
    levels = [rung.is_climbed for rung in ladder[: len(NAMES)]]
    start = max((place + 1 for place, is_climbed in enumerate(levels) if is_climbed), default=0)
    return next((rung for rung in (*ladder[start:], *ladder[:start]) if not rung.is_climbed), None)


def auto_level(recent: Iterable[Played]) -> tuple[str, int]:
    """The level for the next game, from the latest games first; and if that is up 1 or down 1."""
    games = [game for game in recent if game.opponent in LEVELS]
    if not games:
        return FIRST_AUTO_LEVEL, 0
    place, points = NAMES.index(games[0].opponent), 0
    for game in games:
        if game.opponent != NAMES[place]:
            break
        points += POINTS[game.outcome] if game.outcome == "lost" or not game.assisted else 0
        if abs(points) >= POINTS_TO_MOVE:
            step = 1 if points > 0 else -1
            return (
                (NAMES[place + step], step)
                if place + step in range(len(NAMES))
                else (NAMES[place], 0)
            )
    return NAMES[place], 0


def easier_opponent(recent: Sequence[Played], ladder: Sequence[Rung]) -> str | None:
    """After a run of losses to one opponent, latest first."""
    run = {(game.opponent, game.outcome) for game in recent[:LOSSES_BEFORE_AN_OFFER]}
    if len(recent) < LOSSES_BEFORE_AN_OFFER or run != {(recent[0].opponent, "lost")}:
        return None
    opponent, upcoming = recent[0].opponent, next_rung(ladder)
    if opponent in LEVELS:
        return NAMES[NAMES.index(opponent) - 1] if opponent != NAMES[0] else None
    if opponent in ("random", "casual"):
        return NAMES[0] if opponent == "casual" else None
    return upcoming.opponent if upcoming and upcoming.opponent in LEVELS else NAMES[-1]
