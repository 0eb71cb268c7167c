"""A window on a list of any number of games. It is given only the rows that are in view."""

from textual.content import Content
from textual.widget import Widget

from storage.rows import Entry, Unreadable
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.clicks import clickable
from tui.text.narration import local_time, outcome

WIDE_HEADING = "  When             Against As Result     Moves"
NARROW_HEADING = " When        Against As Result"
ASSISTED = "*"


class GameList(Widget):
    """DataTable takes seconds to load ten thousand rows, so this draws just one screenful."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._entries: list[Entry] = []
        self._first = self._selected = 0
        self._if_empty = ""

    @property
    def capacity(self) -> int:
        return max(1, self.size.height - 1)

    def show(self, entries: list[Entry], first: int, selected: int, if_empty: str) -> None:
        """`first` and `selected` are places in the whole list."""
        self._entries, self._first, self._selected = entries, first, selected
        self._if_empty = if_empty
        self.refresh()

    def render(self) -> Content:
        if not self._entries:
            return Content.styled(self._if_empty, "$muted")
        wide = self.size.width > len(WIDE_HEADING)
        rows = [Content.styled(WIDE_HEADING if wide else NARROW_HEADING, "$muted")]
        for index, entry in enumerate(self._entries, self._first):
            selected = index == self._selected
            row = Content.styled("▸" if selected else " ", "$accent") + _row(entry, wide)
            row = clickable(row.truncate(self.size.width, pad=True), f"choose({index})")
            rows.append(row.stylize("bold on $tint") if selected else row)
        return Content("\n").join(rows)


def _row(entry: Entry, wide: bool) -> Content:
    if isinstance(entry, Unreadable):
        return Content.styled(" A game that cannot be read", "$loss")
    match, when, result = entry.match, local_time(entry.started_at), outcome(entry.match)
    return Content.assemble(
        (f" {when}" if wide else when[len("yyyy-") :], "$muted"),
        f" {match.opponent.word:<8.7}",
        (f"{(match.person or '–').upper():<3}", f"${match.person or 'faint'}"),
        (f"{result:<10}", OUTCOME_INKS.get(result, "$faint")),
        f"{len(match.moves):>{5 if wide else 3}}",
        (ASSISTED if match.assisted else "", "$accent"),
    )
