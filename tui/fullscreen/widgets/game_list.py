"""A window on a list of any number of games. It is given only the rows that are in view."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from storage.rows import Game
from tui.fullscreen.themes import OUTCOME_INKS
from tui.text.narration import local_time, outcome

WIDE_HEADING = "  When             Against As Result     Moves"
NARROW_HEADING = " When        Against As Result"
ASSISTED = "*"


class GameList(Widget):
    """DataTable takes seconds to load ten thousand rows, so this draws just one screenful."""

    @dataclass
    class Clicked(Message):
        row: int

    @dataclass
    class Scrolled(Message):
        by: int

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._games: list[Game] = []
        self._selected = 0
        self._if_empty = ""

    @property
    def capacity(self) -> int:
        return max(1, self.size.height - 1)

    def show(self, games: list[Game], selected: int, if_empty: str) -> None:
        self._games, self._selected, self._if_empty = games, selected, if_empty
        self.refresh()

    def render(self) -> Content:
        if not self._games:
            return Content.styled(self._if_empty, "$muted")
        wide = self.size.width > len(WIDE_HEADING)
        rows = [Content.styled(WIDE_HEADING if wide else NARROW_HEADING, "$muted")]
        for index, game in enumerate(self._games):
            selected = index == self._selected
            row = _row(game, selected, wide).truncate(self.size.width, pad=True)
            rows.append(row.stylize("bold on $tint") if selected else row)
        return Content("\n").join(rows)

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot is not None and 1 <= spot.y <= len(self._games):
            self.post_message(self.Clicked(spot.y - 1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-1))

    def on_resize(self) -> None:
        self.post_message(self.Resized())


def _row(game: Game, selected: bool, wide: bool) -> Content:
    match, when, result = game.match, local_time(game.started_at), outcome(game.match)
    return Content.assemble(
        ("▸" if selected else " ", "$accent"),
        (f" {when}" if wide else when[len("yyyy-") :], "$muted"),
        f" {match.opponent:<8}",
        (f"{(match.person or '–').upper():<3}", f"${match.person or 'faint'}"),
        (f"{result:<10}", OUTCOME_INKS.get(result, "$faint")),
        f"{len(match.moves):>{5 if wide else 3}}",
        (ASSISTED * match.assisted, "$accent"),
    )
