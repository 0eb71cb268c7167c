"""Walking the 3×3 game tree: a position, and each distinct way that it can go on."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.analysis.tree import games_from
from engine.rules.board import STANDARD
from engine.rules.notation import counted
from engine.rules.position import Position
from engine.search.score import Value
from engine.search.solver import solved
from tui.fullscreen.screens.keys import BACK, ENTER, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.clicks import ClickableBox
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.tree_walk import TreeWalk

NAMES = {cell: Label(STANDARD.coordinate(cell), "", "muted") for cell in range(STANDARD.size)}
"""So that the branches' titles can be found on the board."""


def _ending(value: Value) -> Content:
    winner = str(value.final_state).upper()
    words = f"{winner} wins in {value.moves_to_end}" if value.moves_to_end else f"{winner} has won"
    return Content.styled(
        "Cat" if value.final_state == "d" else words, f"bold {RESULT_INKS[value.final_state]}"
    )


class Branch(ClickableBox):
    """One continuation: a small board, its outcome, and how many games pass through it."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self.click_action = f"take({index})"

    def compose(self) -> ComposeResult:
        yield BoardView()
        yield Static()

    def show(self, position: Position, cells: list[int], selected: bool) -> None:
        after, value = position.play(cells[0]), solved(position).moves[cells[0]]
        self.set_class(selected, "-selected")
        copies = f" ×{len(cells)}" if len(cells) > 1 else ""
        self.border_title = STANDARD.coordinate(cells[0]) + copies
        self.query_one(BoardView).show(Picture(after, cells[0]))
        facts = Content.assemble(_ending(value), f"\n{counted(games_from(after), 'game')}")
        self.query_one(Static).update(facts, layout=False)


class ExplorerScreen(Page):
    KEYS = [
        key("left,h", "choose(-1)", "Choose", "←→", "Choose a continuation"),
        key("right,l", "choose(1)"),
        key(f"down,j,{ENTER}", "down", "Down", "↓", "Walk down (or Enter)"),
        key("up,k,u,backspace", "up", "Up", "↑", "Walk back up"),
        key("home", "top", "Empty board", "Home", "The empty board"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, moves: Sequence[int]) -> None:
        super().__init__("Game tree")
        self._walk = TreeWalk(moves)

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(id="here")
            with VerticalScroll(id="branches", can_focus=False):
                yield from map(Branch, range(STANDARD.size))
        yield Static(id="status")

    def draw(self) -> None:
        walk = self._walk
        position, groups = walk.position, walk.branches
        path = " ".join(STANDARD.coordinate(cell) for cell in walk.moves)
        self.query_one(TitleBar).show(path or "the empty board")
        cursor = groups[walk.selected][0] if groups else None
        self.query_one("#here", BoardView).show(
            Picture(position, walk.moves[-1] if walk.moves else None, cursor, NAMES)
        )
        for index, branch in enumerate(self.query(Branch)):
            branch.display = index < len(groups)
            if branch.display:
                branch.show(position, groups[index], index == walk.selected)
            if index == walk.selected:
                self.call_after_refresh(branch.scroll_visible, animate=False)
        self.say(self._status(groups))

    def _status(self, groups: list[list[int]]) -> Content:
        position = self._walk.position
        ending = _ending(solved(position).value)
        if not groups:
            return ending + ". ↑ walks back up."
        has_copies = any(len(cells) > 1 for cells in groups)
        return Content.assemble(
            ending,
            f". {counted(games_from(position), 'game')} from here.",
            (" × counts mirror images." if has_copies else "", "$muted"),
        )

    def action_choose(self, by: int) -> None:
        self._walk.choose(by)
        self.redraw()

    def action_take(self, branch: int) -> None:
        self._walk.down(branch)
        self.redraw()

    def action_down(self) -> None:
        self.action_take(self._walk.selected)

    def action_up(self) -> None:
        self._walk.up()
        self.redraw()

    def action_top(self) -> None:
        self._walk.top()
        self.redraw()
