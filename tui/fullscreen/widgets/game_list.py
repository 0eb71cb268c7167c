"""A window on a list of any number of games. It reads only the rows that are in view."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from storage.history import EVERY_GAME
from storage.rows import Entry, Game, Unreadable
from tui.fullscreen.keys import HasActions
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.links import LinkedText, link
from tui.model.actions import GAME_LIST
from tui.model.history_cursor import HistoryCursor
from tui.text.narration import local_time, opponent_title, outcome, who

ASSISTED = "*"


class Column(NamedTuple):
    heading: str
    width: int
    cell: Callable[[Game], tuple[str, str]]
    """The text and its ink."""
    needs: int = 0
    """The width of list at which it is shown."""


def _columns(width: int, has_names: bool) -> list[Column]:
    is_wide = width >= 68
    columns = [
        Column("When", 16 if is_wide else 11, lambda game: (_when(game, is_wide), "$muted")),
        Column("Board", 15 if width >= 80 else 8, lambda game: (_board(game, width >= 80), "")),
        Column(
            "Player",
            12 if is_wide else 7,
            lambda game: (game.match.people[0] or "–", ""),
            48 if has_names else 999,
        ),
        Column("Against", 12 if is_wide else 7, _against),
        Column("As", 2, _side, 56 if has_names else 48),
        Column("Result", 11 if is_wide else 10, _result),
        Column(
            "Moves", 5, lambda game: (f"{len(game.match.moves):>5}", ""), 62 if has_names else 49
        ),
    ]
    return [column for column in columns if width >= column.needs]


def _when(game: Game, with_year: bool) -> str:
    return local_time(game.started_at)[0 if with_year else len("yyyy-") :]


def _board(game: Game, in_full: bool) -> str:
    title = game.match.board.title
    return title if in_full else title.partition(",")[0]


def _against(game: Game) -> tuple[str, str]:
    seat = game.match.opponent
    return seat.name or "Human" if seat.is_person else opponent_title(seat.name), ""


def _side(game: Game) -> tuple[str, str]:
    side = game.match.person or "x"
    return side.upper(), f"${side}"


def _result(game: Game) -> tuple[str, str]:
    result = outcome(game.match)
    star = ASSISTED if game.match.assisted and game.match.result else ""
    words = result
    if game.match.person is None and game.match.winner:
        words = f"{Content(who(game.match, game.match.winner)).truncate(5, ellipsis=True)} won"
    return words + star, OUTCOME_INKS.get(result, "$faint")


class GameList(HasActions, LinkedText, can_focus=True, actions=GAME_LIST):
    """DataTable takes seconds to load ten thousand rows, which is why it is not used."""

    DEFAULT_CLASSES = "panel"

    class Moved(Message):
        """Another game is highlighted."""

    class Selected(Message):
        """The highlighted game was clicked."""

    def __init__(self, place: HistoryCursor) -> None:
        super().__init__()
        self._place = place
        self._top = 0

    @property
    def _capacity(self) -> int:
        return max(1, self.size.height - 1)

    def entries_in_view(self) -> list[Entry]:
        """Scrolls as little as keeps the highlighted game in view."""
        place, size = self._place, self._capacity
        self._top = clamp(self._top, place.index - size + 1, place.index)
        self._top = clamp(self._top, 0, max(0, place.count - size))
        return place.entries(self._top, size)

    def render(self) -> Content:
        place, entries = self._place, self.entries_in_view()
        if not entries:
            empty = "No games yet." if place.filter == EVERY_GAME else "No games match the filters."
            return Content.styled(str(place.error or empty), "$muted")
        columns = _columns(self.size.width, place.has_names)
        heading = " ".join(column.heading.ljust(column.width) for column in columns)
        rows = [Content.styled(f" {heading}"[: self.size.width], "$muted")]
        for index, entry in enumerate(entries, self._top):
            is_highlighted = index == place.index
            row = Content.styled("▸" if is_highlighted else " ", "$accent") + _row(entry, columns)
            row = link(row.truncate(self.size.width, pad=True), f"click({index})")
            rows.append(row.stylize("bold on $tint") if is_highlighted else row)
        return Content("\n").join(rows)

    def action_move(self, by: int) -> None:
        self._place.move(by)
        self.post_message(self.Moved())

    def action_page(self, by: int) -> None:
        self.action_move(by * self._capacity)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * self._place.count)

    def action_click(self, index: int) -> None:
        has_moved = self._place.move(index - self._place.index)
        self.post_message(self.Moved() if has_moved else self.Selected())


def _row(entry: Entry, columns: list[Column]) -> Content:
    if isinstance(entry, Unreadable):
        return Content.styled("A game that cannot be read", "$loss")
    return Content(" ").join(
        Content.styled(*column.cell(entry)).truncate(column.width, ellipsis=True, pad=True)
        for column in columns
    )
