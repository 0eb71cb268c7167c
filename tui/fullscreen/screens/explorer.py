"""Walking the 3×3 game tree: a position, and each distinct way that it can go on."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from engine.analysis.tree import distinct_moves, games_from
from engine.opponents.roster import HUMAN
from engine.rules.board import STANDARD
from engine.rules.match import Match
from engine.rules.notation import coordinate, counted
from engine.rules.position import Position
from engine.search.score import Value
from engine.search.solver import solved
from tui.fullscreen.screens.keys import BACK, ENTER, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.board_art import Picture
from tui.fullscreen.widgets.title_bar import TitleBar


def _ending(value: Value) -> Content:
    winner = str(value.final_state).upper()
    words = f"{winner} wins in {value.moves_to_end}" if value.moves_to_end else f"{winner} has won"
    return Content.styled(
        "Cat" if value.final_state == "d" else words, f"bold {RESULT_INKS[value.final_state]}"
    )


class Branch(Vertical):
    """One continuation: a small board, its outcome, and how many games pass through it."""

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index

    def compose(self) -> ComposeResult:
        yield BoardView()
        yield Static()

    def show(self, position: Position, cells: list[int], selected: bool) -> None:
        after, value = position.play(cells[0]), solved(position).moves[cells[0]]
        self.set_class(selected, "-selected")
        self.border_title = coordinate(STANDARD, cells[0]) + f" ×{len(cells)}" * (len(cells) > 1)
        self.query_one(BoardView).show(Picture(after, cells[0]))
        facts = Content.assemble(_ending(value), f"\n{counted(games_from(after), 'game')}")
        self.query_one(Static).update(facts, layout=False)

    def on_click(self) -> None:
        self.post_message(self.Clicked(self._index))


class ExplorerScreen(Page):
    HEADING = "Game tree"
    KEYS = [
        key("left,h", "choose(-1)", "Choose", "←→", "Choose a continuation"),
        key("right,l", "choose(1)"),
        key(f"down,j,{ENTER}", "down", "Down", "↓", "Walk down (or Enter)"),
        key("up,k,u,backspace", "up", "Up", "↑", "Walk back up"),
        key("home", "top", "Empty board", "Home", "The empty board"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, moves: Sequence[int]) -> None:
        super().__init__()
        self.line = Match.start(STANDARD, HUMAN, HUMAN, moves)
        self._selected = 0

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(id="here")
            with VerticalScroll(id="branches", can_focus=False):
                yield from map(Branch, range(STANDARD.size))
        yield Static(id="status")

    def draw(self) -> None:
        line, position = self.line, self.line.position
        groups = distinct_moves(position)
        path = " ".join(coordinate(STANDARD, cell) for cell in line.moves)
        self.query_one(TitleBar).show(path or "the empty board")
        cursor = groups[self._selected][0] if groups else None
        self.query_one("#here", BoardView).show(Picture(position, line.last_move, cursor))
        for index, branch in enumerate(self.query(Branch)):
            branch.display = index < len(groups)
            if branch.display:
                branch.show(position, groups[index], index == self._selected)
            if index == self._selected:
                self.call_after_refresh(branch.scroll_visible, animate=False)
        self.say(self._status(groups))

    def _status(self, groups: list[list[int]]) -> Content:
        position = self.line.position
        ending = _ending(solved(position).value)
        if not groups:
            return ending + ". ↑ walks back up."
        return Content.assemble(
            ending,
            f". {counted(games_from(position), 'game')} from here.",
            (" × counts mirror images." * any(len(cells) > 1 for cells in groups), "$muted"),
        )

    def action_choose(self, by: int) -> None:
        self._selected = (self._selected + by) % max(1, len(distinct_moves(self.line.position)))
        self.redraw()

    def action_down(self) -> None:
        if groups := distinct_moves(self.line.position):
            self.line, self._selected = self.line.play(groups[self._selected][0]), 0
            self.redraw()

    def action_up(self) -> None:
        if self.line.moves:
            came_by, self.line = self.line.moves[-1], self.line.rewound(len(self.line.moves) - 1)
            groups = distinct_moves(self.line.position)
            self._selected = next(index for index, cells in enumerate(groups) if came_by in cells)
            self.redraw()

    def action_top(self) -> None:
        self.line, self._selected = self.line.rewound(0), 0
        self.redraw()

    def on_branch_clicked(self, message: Branch.Clicked) -> None:
        if message.index < len(distinct_moves(self.line.position)):
            self._selected = message.index
            self.action_down()
