"""Choosing the opponent, the side, the board, the digit order and the theme."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from engine.opponents.ladder import AUTO
from engine.opponents.roster import COMPUTERS
from engine.rules.board import MAX_SIDE, MIN_SIDE, Board
from engine.rules.seat import HUMAN
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.screens.keys import ENTER, key
from tui.fullscreen.widgets.chooser import Chooser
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


class OptionsScreen(Dialog[Options]):
    KEYS = [
        key("up,k,shift+tab", "select(-1)", "", "↑↓", "Choose an option"),
        key("down,j,tab", "select(1)"),
        key("left,h", "change(-1)", "Change", "←→", "Change it"),
        key("right,l,space", "change(1)"),
        key(ENTER, "save", "Save", "Enter", "Save"),
        key("escape", "back", "Cancel", "Esc", "Leave them as they were"),
    ]
    BINDINGS = [*KEYS]

    def __init__(self, options: Options) -> None:
        super().__init__("Options")
        self._original = self._options = options
        self._row = "opponent"

    def content(self) -> ComposeResult:
        for name, caption in ROWS.items():
            yield Chooser(caption, id=name)
        yield Static(id="note")

    def draw(self) -> None:
        options = self._options
        for chooser in self.query(Chooser):
            chooser.show(self._value_of(str(chooser.id)), chooser.id == self._row)
        note = NOTES.get(getattr(options, self._row, ""), "Any size from 3×3 to 9×9.")
        if self._row == "opponent" and options.opponent in COMPUTERS:
            note = COMPUTERS[options.opponent].described_on(options.board)
        if self._row == "opponent" and options.opponent in self.session.programs:
            note = "Your own program, for this run."
        if self._row == "side" and options.opponent == HUMAN:
            note = _who_starts(options)
        if self._row == "theme" and self.app.few_colours:
            note = "This terminal uses its own colours."
        restarts = options.changes_from(self._original).keys() & GAME_OPTIONS
        warning = "\nSaving starts a new game." if restarts else ""
        self.query_one("#note", Static).update(Content.assemble(note, (warning, "$accent")))

    def _value_of(self, row: str) -> str:
        board = self._options.board
        if row == "board_name":
            return board.title if board.name in PRESETS else "Custom"
        if row not in CHOICES and not isinstance(board, Board):
            return "–"
        value = str(getattr(self._options if row in CHOICES else board, row))
        return WORDS.get(value, opponent_title(value))

    def _changed(self, by: int) -> dict[str, str]:
        row, board = self._row, self._options.board
        if row in Options._fields:
            choices = CHOICES.get(row, tuple(PRESETS))
            if row == "opponent":
                choices = tuple(
                    player
                    for player in (*OPPONENTS, *self.session.programs)
                    if suits(player, board)
                )
            return {row: cycled(choices, getattr(self._options, row), by)}
        if not isinstance(board, Board):
            return {}
        cols = clamp(board.cols + by * (row == "cols"), MIN_SIDE, MAX_SIDE)
        rows = clamp(board.rows + by * (row == "rows"), MIN_SIDE, MAX_SIDE)
        k = clamp(board.k + by * (row == "k"), MIN_SIDE, max(cols, rows))
        return {"board_name": Board(cols, rows, k).name}

    def action_select(self, by: int) -> None:
        self._row = cycled(tuple(ROWS), self._row, by)
        self.redraw()

    def action_change(self, by: int) -> None:
        self._options = self._options.updated(self._changed(by))
        self.app.use_theme(self._options.theme)
        self.redraw()

    def action_click_row(self, row: str, by: int) -> None:
        self._row = row
        if by:
            self.action_change(by)
        self.redraw()

    def action_back(self) -> None:
        self.app.use_theme(self._original.theme)
        self.close()

    def action_save(self) -> None:
        self.close(self._options)


def _who_starts(options: Options) -> str:
    if not options.player and not options.rival:
        return "For two, this needs a name: key w."
    if options.side == ALTERNATE:
        return "The two take turns to start."
    return f"{player_title(options.player if options.side == 'x' else options.rival)} starts."
