"""A window on a list of any number of games. It reads only the rows that are in view."""

from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from engine.rules.game import other
from storage.rows import Entry, Game
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.game.history_cursor import HistoryCursor
from tui.wording.narration import first_side, local, opponent_title, outcome, player_title, result

ASSISTED = "*"
NARROW = 49
GAP = Content(" ")
UNREADABLE = Content.styled("A game that cannot be read", "$loss")


def _cells(game: Game, place: HistoryCursor) -> dict[str, Content]:
    """Return the cells of a game's row, keyed by the heading of each column."""
    match, board, player = game.match, game.match.board, place.filter.player
    side = first_side(match, player)
    slips, ending = place.slips(game, side), result(match, player)
    opponent = match.seat(other(side))
    star = ASSISTED if match.assisted and match.result else ""
    cells = {
        "When": Content.styled(f"{local(game.started_at):%d %b}", "$muted"),
        "Game": Content(board.title if board.regions else f"{board.cols}×{board.rows}"),
        "Player": Content(player_title(match.seat(side).name)),
        "Against": Content(
            opponent.name or "A friend"
            if opponent.is_person
            else opponent_title(opponent.name, match.board)
        ),
        "As": Content.styled(side.upper(), f"${side}"),
        "Result": Content.styled(ending + star, OUTCOME_INKS.get(outcome(match), "$muted")),
        "Moves": Content(f"{len(match.moves):>5}"),
        "Mistakes": Content("" if slips is None else f"{slips:>8}"),
    }
    return {
        heading: cell for heading, cell in cells.items() if place.has_names or heading != "Player"
    }


def _widths(rows: list[dict[str, Content]], room: int) -> dict[str, int]:
    """Return the width of each column.

    Where room is short, the least useful columns are dropped, and then the widest shrink.
    """
    widths = {
        heading: max(len(heading), *(row[heading].cell_length for row in rows))
        for heading in rows[0]
    }
    spare = ["As", "When", "Moves", "Mistakes"]  # The caption has the first two.
    if room < NARROW:
        spare.remove("When")  # There is no caption then.
    while sum(widths.values()) + len(GAP) * (len(widths) - 1) > max(room, 20):
        if spare:
            del widths[spare.pop(0)]
        else:
            widths[max(widths, key=widths.__getitem__)] -= 1
    gaps = len(widths) - 1
    extra = min(2, (room - sum(widths.values()) - gaps) // gaps)
    return {heading: width + max(0, extra) for heading, width in widths.items()}


class GameList(LinkedText):
    """The list of past games. It is no DataTable, which takes seconds to load 10,000 rows."""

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
    def capacity(self) -> int:
        return max(1, self.size.height - 1)

    def entries_in_view(self) -> list[Entry]:
        """Return the visible games, after scrolling just enough to include the highlighted one."""
        place, size = self._place, self.capacity
        self._top = clamp(self._top, place.index - size + 1, place.index)
        self._top = clamp(self._top, 0, max(0, place.count - size))
        return place.entries(self._top, size)

    def render(self) -> Content:
        place, entries = self._place, self.entries_in_view()
        if not entries:
            empty = "No games match." if place.filter.conditions else "No games yet."
            return Content.styled(str(place.error or place.refusal or empty), "$muted")
        cells = {entry.id: _cells(entry, place) for entry in entries if isinstance(entry, Game)}
        widths = _widths([*cells.values()], self.size.width - 2) if cells else {}
        headings = _row({heading: Content(heading) for heading in widths}, widths)
        rows = [(Content("  ") + headings).stylize("$muted")]
        for index, entry in enumerate(entries, self._top):
            is_highlighted = index == place.index
            row = Content.styled("▸ " if is_highlighted else "  ", "$accent")
            row += _row(cells[entry.id], widths) if isinstance(entry, Game) else UNREADABLE
            row = link(row.truncate(self.size.width, pad=True), f"click({index})")
            rows.append(row.stylize("bold on $tint") if is_highlighted else row)
        return Content("\n").join(rows)

    def action_click(self, index: int) -> None:
        has_moved = self._place.move(index - self._place.index)
        self.post_message(self.Moved() if has_moved else self.Selected())


def _row(cells: dict[str, Content], widths: dict[str, int]) -> Content:
    return GAP.join(
        cells[heading].truncate(width, ellipsis=True, pad=True) for heading, width in widths.items()
    )
