"""The ladder of one board: which opponents are beaten, and which is next."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList, Static

from engine.opponents.ladder import Rung, next_rung
from engine.opponents.rating import AUTO, measured_on
from engine.opponents.roster import COMPUTERS
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from engine.rules.notation import parse_board
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.widgets.controls import ChoiceList
from tui.game.actions import LADDER
from tui.game.options import PRESETS, cycled
from tui.game.session import Session
from tui.wording.narration import game_title
from tui.wording.progress import RESULT_HEADINGS, goal, rating_words


class LadderScreen(Dialog[tuple[str, Rules]], actions=LADDER):
    """Answers with the opponent and the board to play."""

    board: var[Rules] = var(STANDARD, init=False, always_update=True)

    def __init__(self, session: Session) -> None:
        super().__init__("Ladder")
        self._session, self._headings, self._list = session, Static(id="headings"), ChoiceList()
        self._boards = list(dict.fromkeys([*map(parse_board, PRESETS), session.match.board]))

    def content(self) -> ComposeResult:
        yield self._headings
        yield self._list
        yield self.note

    def on_mount(self) -> None:
        self.board = self._session.match.board

    def watch_board(self) -> None:
        ladder, player = self._session.ladder(self.board), self._session.options.player
        self._headings.update(self._figures("Rating", RESULT_HEADINGS))
        self._rungs, upcoming = ladder[::-1], next_rung(ladder)
        self._list.set_options(self._row(rung, rung == upcoming) for rung in self._rungs)
        self._list.highlighted = self._rungs.index(upcoming) if upcoming else 0
        owner = f"{player}'s ladder" if player else "Ladder"
        self.box.border_title = Content(f"{owner}: {game_title(self.board)}")
        rating = self._session.ratings(self.board)[-1]
        self.box.border_subtitle = f"Your rating: {rating_words(rating)}" if rating.games else ""

    def _figures(self, rating: object, record: Sequence[object]) -> str:
        won, drawn, lost = record
        return (
            "" if self.has_class("-narrow") else f"{rating:>6} "
        ) + f"{won:>4}{drawn:>6}{lost:>5}"

    def _row(self, rung: Rung, is_next: bool) -> Content:
        state = ("✓", "bold $win") if rung.is_climbed else ("─", "$faint")
        words = Content.styled(goal(rung.opponent), "$win" if rung.is_climbed else "")
        words += Content.styled(" next" if is_next else "", "bold $accent")
        rating = measured_on(self.board).ratings[rung.opponent]
        return Content.assemble(
            (" ├", "$faint"), state, ("┤ ", "$faint"),
            words.truncate(17 if self.has_class("-narrow") else 23, pad=True),
            (self._figures(rating, rung.record if any(rung.record) else "   "), "$muted"),
        )  # fmt: skip

    @property
    def _opponent(self) -> str:
        return self._rungs[self._list.highlighted or 0].opponent

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        rule = "" if self.has_class("-short") else "\nOnly a game without hints or undo counts."
        note = COMPUTERS[self._opponent].described_on(self.board)
        self.note.update(Content.assemble(note, (rule, "$faint")))

    def action_board(self, by: int) -> None:
        self.board = cycled(self._boards, self.board, by)

    @on(OptionList.OptionSelected)
    def action_play(self) -> None:
        self.dismiss((self._opponent, self.board))

    def action_level(self, number: int) -> None:
        self.dismiss((f"level{number}", self.board))

    def action_auto(self) -> None:
        self.dismiss((AUTO, self.board))
