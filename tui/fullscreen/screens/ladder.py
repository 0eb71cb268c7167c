"""The ladder of one board: which opponents are beaten, and which is next."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from engine.opponents.ladder import AUTO, NAMES, Rung, next_rung
from engine.opponents.roster import COMPUTERS
from engine.rules.game import Rules
from engine.rules.notation import parse_board
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.screens.keys import BACK, ENTER, WHEEL_DOWN, WHEEL_UP, key
from tui.fullscreen.widgets.clicks import clickable
from tui.model.options import PRESETS, cycled
from tui.model.session import Session
from tui.text import progress


class LadderScreen(Dialog[tuple[str, Rules]]):
    KEYS = [
        key(f"{ENTER},space,c", "play", "Play", "Enter", "Play the chosen rung"),
        key(f"up,k,{WHEEL_UP}", "choose(1)", "", "↑↓", "Choose a rung"),
        key(f"down,j,{WHEEL_DOWN}", "choose(-1)"),
        key("left,h", "board(-1)", "Board", "←→", "Another board's ladder"),
        key("right,l", "board(1)"),
        *(
            key(name[-1], f"start('{name}')", "", "1–6", "" if place else "Play that level")
            for place, name in enumerate(NAMES)
        ),
        key("a", f"start('{AUTO}')", "Auto", explained="Let your results pick the level"),
        BACK,
    ]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session) -> None:
        super().__init__("Ladder")
        self._boards = list(dict.fromkeys([*map(parse_board, PRESETS), session.match.board]))
        self._turn_to(session, session.match.board)

    def _turn_to(self, session: Session, board: Rules) -> None:
        self._board, self._rungs = board, session.ladder(board)
        self._next = next_rung(self._rungs)
        self._chosen = self._next or self._rungs[-1]

    def content(self) -> ComposeResult:
        yield Static(id="rungs")
        yield Static(id="note")

    def draw(self) -> None:
        player = self.session.options.player
        owner = f"{player}'s ladder" if player else "Ladder"
        box = self.query_one(".dialog")
        box.border_title = Content(f"{owner}: {self._board.title}")
        box.border_subtitle = (
            "won-cat-lost" if any(any(each.record) for each in self._rungs) else ""
        )
        rows = map(self._row, reversed(self._rungs))
        self.query_one("#rungs", Static).update(Content("\n").join(rows))
        note = COMPUTERS[self._chosen.opponent].described_on(self._board)
        rule = "" if self.has_class("-short") else "\nOnly a game without help counts."
        self.query_one("#note", Static).update(Content.assemble(note, (rule, "$faint")))

    def _row(self, rung: Rung) -> Content:
        is_chosen = rung == self._chosen
        state = ("✓", "bold $win") if rung.is_climbed else ("─", "$faint")
        aside = "-".join(map(str, rung.record)) if any(rung.record) else ""
        goal = progress.goal(rung)
        row = Content.assemble(
            ("▸" if is_chosen else " ", "$accent"),
            ("├", "$faint"), state, ("┤ ", "$faint"),
            (goal, "$win" if rung.is_climbed else ""),
            ((" next" if rung == self._next else "").ljust(26 - len(goal)), "bold $accent"),
            (aside.rjust(5 if self.has_class("-narrow") else 11), "$muted"),
        )  # fmt: skip
        return clickable(row.stylize("on $tint") if is_chosen else row, f"start('{rung.opponent}')")

    def action_choose(self, by: int) -> None:
        self._chosen = cycled(self._rungs, self._chosen, by)
        self.redraw()

    def action_board(self, by: int) -> None:
        self._turn_to(self.session, cycled(self._boards, self._board, by))
        self.redraw()

    def action_play(self) -> None:
        self.action_start(self._chosen.opponent)

    def action_start(self, opponent: str) -> None:
        self.close((opponent, self._board))
