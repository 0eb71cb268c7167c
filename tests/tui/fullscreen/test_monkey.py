"""Hundreds of random keys, clicks and resizes."""

from collections import Counter
from itertools import cycle
from random import Random

from textual import events

from tests.storage.test_games import MIXED
from tests.support import run_sql, save, stored_matches
from tests.tui.fullscreen.driver import EXPLORE, GAMES, PUZZLES, STATISTICS, playing
from tui.game.session import Session
from tui.wording.narration import outcome

KEYS = [
    *"123456789" * 3,
    *["enter", "escape"] * 6,
    *["left", "right", "up", "down"] * 2,
    *"hjklnutrrsxyyvwpzc",
    *(
        "space",
        "home",
        "end",
        "pageup",
        "pagedown",
        "tab",
        "tab",
        "question_mark",
        "delete",
        "backspace",
    ),
]
SIZES = [(80, 24), (80, 24), (40, 12), (30, 8), (1, 1), (100, 14), (50, 40), (140, 45)]
EVENTS = 240


async def test_nothing_crashes_and_the_scoreboard_equals_the_history(store, monkeypatch):
    rng, screens = Random(0), cycle([GAMES, STATISTICS, EXPLORE, PUZZLES, "s"])
    save(store, *MIXED)
    async with playing(store, paints=True, opponent="random") as player:
        app = player.app
        monkeypatch.setattr(app, "exit", lambda: None)  # The menu has a Quit.
        for step in range(EVENTS // 4):
            if step % 12 == 0:  # Whatever the seed, every screen has its turn.
                await player.pilot.resize_terminal(80, 24)
                app.action_go("Play")
                await player.burst(f"{next(screens)} enter")
            await player.burst(" ".join(rng.choices(KEYS, k=3)))
            if rng.random() < 0.1:
                await player.pilot.resize_terminal(*rng.choice(SIZES))
                continue
            # Off the key bar, where a click could quit.
            x, y = rng.randrange(app.size.width), rng.randrange(app.size.height) - 1
            for event in (events.MouseDown, events.MouseUp):
                app.post_message(event(None, x, y, 0, 0, 1, False, False, False))
        await player.burst("escape " * 6)
        assert app.return_code is None
        session = player.session

    assert session.keeper.totals.counts.total() == store.totals().counts.total()
    afresh = Session(store, session.preferences.choices).standing.contest(session.match)
    assert session.contest == afresh._replace(sitting=session.contest.sitting)
    assert all(map(int.__le__, session.contest.sitting, afresh.score))
    run_sql(store.path, "DELETE FROM resets")
    played = Counter(map(outcome, stored_matches(store)))  # Loading replays each, to check it.
    totals = store.totals()
    assert totals.against_computer[::2] == (played["won"], played["lost"])
    assert totals.two_player[::2] == (played["X won"], played["O won"])
    assert totals.against_computer.drawn + totals.two_player.drawn == played["drawn"]
