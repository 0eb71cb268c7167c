"""Makes the pictures in `docs/images` from the real app: `make screenshots`."""

import asyncio
import os
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine import Position, parse_board
from engine.opponents.roster import COMPUTERS
from engine.rules.match import HUMAN, PERSON, Match, Seat
from engine.search.budget import Budget
from engine.teaching.trace import trace
from engine.teaching.tree import grow_tree
from storage.saving import Draft
from storage.store import Store
from tests.support import judge_backlog, match_of, run_sql
from tests.tui.fullscreen.driver import GAMES, LEARN, STATISTICS, playing
from tui.teaching.trace_svg import trace_svg
from tui.teaching.tree_pictures import tree_svg

IMAGES = Path(__file__).with_name("images")
SCENES = {
    "play": "",
    "new-game": "s enter",
    "review": f"{GAMES} enter w",
    "statistics": STATISTICS,
    "games": GAMES,
    "learn": f"{LEARN} down down down",
}
ULTIMATE_GAME = (
    "c4 i2 i5 g5 b4 e3 e7 e1 e2 e5 d4 a2 a4 c3 i9 g7 b1 d3 a9 b7 f3 i7 i1 h1 "
    "d1 c1 g3 c7 i3 g9 c9 h9 f9 i8 i6 h7 f4 h3 f7 g1 b3 e9 d7 a3"
)
FIVE_GAME = "h9 i9 h8 h7 i8 g10 j8 k8 j11 g8 i7 e10 i6 h11 j6"


def fill_history(store: Store) -> None:
    """Sixty games of a player who is right half of the time, and then a loss to a fork."""
    rng, matches = Random(5), []
    for _ in range(60):
        rival = rng.choice(["level1", "level2", "level3", "perfect"])
        match = Match.start(parse_board("3x3"), *rng.sample([PERSON, Seat.of(rival)], 2))
        while not match.result:
            mover = rival if match.computer_to_move else rng.choice(["casual", "cunning"])
            match = match.play(COMPUTERS[mover].choose(match.position, Budget()).draw(rng))
        matches.append(match)
    matches.append(match_of("a1 b2 c3 c1 a3 b3 a2", "perfect", HUMAN))
    first = datetime(2026, 3, 1, tzinfo=UTC)
    store.save(
        Draft(f"game{number}", first + timedelta(hours=5 * number), match)
        for number, match in enumerate(matches)
    )
    run_sql(store.path, "UPDATE games SET ended = 1000 * started_at")


async def shoot(store: Store, keys: str, size: tuple[int, int] = (80, 24)) -> str:
    async with playing(store, size, paints=True) as player:
        await player.press(keys)
        await player.settle()
        # Without the web font, so that showing the picture fetches nothing.
        return re.sub(r"@font-face\s*{.*?}", "", player.app.export_screenshot(), flags=re.DOTALL)


def main() -> None:
    os.environ["TZ"] = "UTC"
    time.tzset()
    pictures = {
        "tree": tree_svg(grow_tree(Position(parse_board("3x3")), depth=2)),
        "trace": trace_svg("table", trace("table", "xox_o__x_", depth=4), depth=4),
    }
    with TemporaryDirectory() as folder:
        store = Store.at(Path(folder, "games.db"))
        fill_history(store)
        judge_backlog(store)  # The screens do this against a clock.
        pictures |= {name: asyncio.run(shoot(store, keys)) for name, keys in SCENES.items()}
        store.save([Draft.new(match_of(ULTIMATE_GAME, o="perfect", board="ultimate"))])
        pictures["ultimate"] = asyncio.run(shoot(store, "up"))
        store.save([Draft.new(match_of(FIVE_GAME, "perfect", HUMAN, board="15x15"))])
        pictures["five"] = asyncio.run(shoot(store, "t y", (120, 36)))
        pictures["lesson"] = asyncio.run(shoot(store, f"{LEARN} up up up up up enter"))
    for name, picture in pictures.items():
        (IMAGES / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
