"""Choosing the opponent, the side, the board, the digit order and the theme."""

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from engine.opponents.ladder import AUTO
from engine.opponents.roster import COMPUTERS
from engine.rules.board import MAX_SIDE, MIN_SIDE, Board
from engine.rules.seat import HUMAN
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.widgets.spinner import Spinner
from tui.model.actions import OPTIONS
from tui.model.options import (
    ALTERNATE,
    CHOICES,
    GAME_OPTIONS,
    OPPONENTS,
    PRESETS,
    Options,
    cycled,
    suits,
)
from tui.model.session import Session
from tui.text.narration import opponent_title, player_title

ROWS = {
    "opponent": "Opponent",
    "side": "You play",
    "board_name": "Board",
    "cols": " columns",
    "rows": " rows",
    "k": " in a row",
    "digits": "Digits",
    "theme": "Theme",
}
WORDS = {HUMAN: "Two players", ALTERNATE: "X and O in turn", "numpad": "Number pad"}
NOTES = {
    **PRESETS,
    AUTO: "Picks a level from your results.",
    HUMAN: "At one keyboard. w gives them names.",
    "x": "X moves first.",
    "o": "The computer moves first.",
    ALTERNATE: "Sides swap with each new game.",
    "phone": "1 2 3 is the top row.",
    "numpad": "7 8 9 is the top row.",
    "dark": "Light marks on a dark ground.",
    "light": "Dark marks on a light ground.",
    "terminal": "Your terminal's own 16 colours.",
}


class OptionsScreen(Dialog[Options], actions=OPTIONS):
    options = var(Options(), init=False)

    def __init__(self, session: Session) -> None:
        super().__init__("Options")
        self._session = session
        self._spinners = [Spinner(caption, id=name) for name, caption in ROWS.items()]
        self.set_reactive(OptionsScreen.options, session.options)

    def content(self) -> ComposeResult:
        yield from self._spinners
        yield self.note

    @property
    def _row(self) -> str:
        return str(self.focused.id) if self.focused else "opponent"

    def watch_options(self) -> None:
        self.app.theme = self.options.theme
        self.draw()

    @on(events.DescendantFocus)
    def draw(self) -> None:
        options = self.options
        for spinner in self._spinners:
            spinner.value = self._value_of(str(spinner.id))
        note = NOTES.get(getattr(options, self._row, ""), "Any size from 3×3 to 9×9.")
        if self._row == "opponent" and options.opponent in COMPUTERS:
            note = COMPUTERS[options.opponent].described_on(options.board)
        if self._row == "opponent" and options.opponent in self._session.programs:
            note = "Your own program, for this run."
        if self._row == "side" and options.opponent == HUMAN:
            note = _who_starts(options)
        if self._row == "theme" and self.app.theme != options.theme:
            note = "This terminal uses its own colours."
        restarts = options.changes_from(self._session.options).keys() & GAME_OPTIONS
        warning = "\nSaving starts a new game." if restarts else ""
        self.note.update(Content.assemble(note, (warning, "$accent")))

    def _value_of(self, row: str) -> str:
        board = self.options.board
        if row == "board_name":
            return board.title if board.name in PRESETS else "Custom"
        if row not in CHOICES and not isinstance(board, Board):
            return "–"
        value = str(getattr(self.options if row in CHOICES else board, row))
        return WORDS.get(value, opponent_title(value))

    def _changed(self, by: int) -> dict[str, str]:
        row, board = self._row, self.options.board
        if row in Options._fields:
            choices = CHOICES.get(row, tuple(PRESETS))
            if row == "opponent":
                choices = tuple(
                    player
                    for player in (*OPPONENTS, *self._session.programs)
                    if suits(player, board)
                )
            return {row: cycled(choices, getattr(self.options, row), by)}
        if not isinstance(board, Board):
            return {}
        cols = clamp(board.cols + by * (row == "cols"), MIN_SIDE, MAX_SIDE)
        rows = clamp(board.rows + by * (row == "rows"), MIN_SIDE, MAX_SIDE)
        k = clamp(board.k + by * (row == "k"), MIN_SIDE, max(cols, rows))
        return {"board_name": Board(cols, rows, k).name}

    @on(Spinner.Turned)
    def _change(self, turned: Spinner.Turned) -> None:
        self.options = self.options.updated(self._changed(turned.by))

    def action_save(self) -> None:
        self.dismiss(self.options)


def _who_starts(options: Options) -> str:
    if not options.player and not options.rival:
        return "For two, this needs a name: key w."
    if options.side == ALTERNATE:
        return "The two take turns to start."
    return f"{player_title(options.player if options.side == 'x' else options.rival)} starts."
