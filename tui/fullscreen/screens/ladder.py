"""The ladder of one board: which opponents are beaten, and which is next."""

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from engine.opponents.ladder import AUTO, NAMES, Rung, next_rung
from engine.opponents.roster import COMPUTERS
from engine.rules.board import STANDARD
from engine.rules.game import Rules
from engine.rules.notation import parse_board
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.widgets.lists import ChoiceList
from tui.model.actions import LADDER
from tui.model.options import PRESETS, cycled
from tui.model.session import Session
from tui.text import progress


class LadderScreen(Dialog[tuple[str, Rules]], actions=LADDER):
    """Answers with the opponent and the board to play."""

    board: var[Rules] = var(STANDARD, init=False, always_update=True)

    def __init__(self, session: Session) -> None:
        super().__init__("Ladder")
        self._session, self._list = session, ChoiceList()
        self._boards = list(dict.fromkeys([*map(parse_board, PRESETS), session.match.board]))

    def content(self) -> ComposeResult:
        yield self._list
        yield self.note

    def on_mount(self) -> None:
        self.board = self._session.match.board

    def watch_board(self) -> None:
        ladder, player = self._session.ladder(self.board), self._session.options.player
        self._rungs, upcoming = ladder[::-1], next_rung(ladder)
        self._list.set_options(self._row(rung, rung == upcoming) for rung in self._rungs)
        self._list.highlighted = self._rungs.index(upcoming) if upcoming else 0
        owner = f"{player}'s ladder" if player else "Ladder"
        self.box.border_title = Content(f"{owner}: {self.board.title}")
        self.box.border_subtitle = "won-cat-lost" if any(any(r.record) for r in ladder) else ""

    def _row(self, rung: Rung, is_next: bool) -> Content:
        state = ("✓", "bold $win") if rung.is_climbed else ("─", "$faint")
        record = "-".join(map(str, rung.record)) if any(rung.record) else ""
        goal = progress.goal(rung)
        return Content.assemble(
            (" ├", "$faint"), state, ("┤ ", "$faint"),
            (goal, "$win" if rung.is_climbed else ""),
            ((" next" if is_next else "").ljust(26 - len(goal)), "bold $accent"),
            (record.rjust(5 if self.has_class("-narrow") else 11), "$muted"),
        )  # fmt: skip

    @property
    def _opponent(self) -> str:
        return self._rungs[self._list.highlighted or 0].opponent

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        rule = "" if self.has_class("-short") else "\nOnly a game without help counts."
        note = COMPUTERS[self._opponent].described_on(self.board)
        self.note.update(Content.assemble(note, (rule, "$faint")))

    def action_board(self, by: int) -> None:
        self.board = cycled(self._boards, self.board, by)

    @on(OptionList.OptionSelected)
    def action_play(self) -> None:
        self.dismiss((self._opponent, self.board))

    def action_level(self, number: int) -> None:
        self.dismiss((NAMES[number - 1], self.board))

    def action_auto(self) -> None:
        self.dismiss((AUTO, self.board))
