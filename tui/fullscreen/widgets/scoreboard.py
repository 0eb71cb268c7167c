"""Three totals in large figures or, where those do not fit, as three short lines."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Static

from storage.totals import Score

AGAINST_COMPUTER = (("You", "win"), ("Cat", "cat"), ("Computer", "loss"))
TWO_PLAYERS = (("X", "x"), ("Cat", "cat"), ("O", "o"))
COLUMN_WIDTH = 9
LARGEST_IN_FIGURES = 999


class Scoreboard(Widget):
    BORDER_TITLE = "Score"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield Static(id="names")
        for _ in Score._fields:
            yield Digits()
        yield Static(id="lines")

    def show(self, score: Score, two_players: bool = False) -> None:
        if self._shown == (score, two_players):
            return
        self._shown = score, two_players
        columns = TWO_PLAYERS if two_players else AGAINST_COMPUTER
        self.set_class(max(score) > LARGEST_IN_FIGURES, "-in-lines")
        names = "".join(f"{name:^{COLUMN_WIDTH}}" for name, _ in columns)
        self.query_one("#names", Static).update(names, layout=False)
        lines = []
        for digits, total, (name, ink) in zip(self.query(Digits), score, columns, strict=True):
            digits.update(str(total))
            digits.set_classes(ink)
            lines.append(Content.assemble((f"{total:,} ", f"bold ${ink}"), (name, "$muted")))
        self.query_one("#lines", Static).update(Content("\n").join(lines))
