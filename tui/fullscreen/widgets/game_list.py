"""A window on a list of any number of games. It is given only the rows that are in view."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from storage.rows import Entry, Game, Unreadable
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.clicks import clickable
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


class GameList(Widget):
    """DataTable takes seconds to load ten thousand rows, so this draws just one screenful."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._entries: list[Entry] = []
        self._first = self._selected = 0
        self._if_empty, self._has_names = "", False

    @property
    def capacity(self) -> int:
        return max(1, self.size.height - 1)

    def show(
        self, entries: list[Entry], first: int, selected: int, if_empty: str, has_names: bool
    ) -> None:
        """`first` and `selected` are places in the whole list."""
        self._entries, self._first, self._selected = entries, first, selected
        self._if_empty, self._has_names = if_empty, has_names
        self.refresh()

    def render(self) -> Content:
        if not self._entries:
            return Content.styled(self._if_empty, "$muted")
        columns = _columns(self.size.width, self._has_names)
        heading = " ".join(column.heading.ljust(column.width) for column in columns)
        rows = [Content.styled(f" {heading}"[: self.size.width], "$muted")]
        for index, entry in enumerate(self._entries, self._first):
            selected = index == self._selected
            row = Content.styled("▸" if selected else " ", "$accent") + _row(entry, columns)
            row = clickable(row.truncate(self.size.width, pad=True), f"choose({index})")
            rows.append(row.stylize("bold on $tint") if selected else row)
        return Content("\n").join(rows)


def _row(entry: Entry, columns: list[Column]) -> Content:
    if isinstance(entry, Unreadable):
        return Content.styled("A game that cannot be read", "$loss")
    return Content(" ").join(
        Content.styled(*column.cell(entry)).truncate(column.width, ellipsis=True, pad=True)
        for column in columns
    )
