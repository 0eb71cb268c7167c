"""Walking the 3×3 game tree: a position, and each distinct way that it can go on."""

from dataclasses import dataclass
from functools import reduce

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from engine.rules.in_a_row import STANDARD, Position
from engine.search.score import Value
from engine.search.solver import solved
from engine.teaching.tree import distinct_moves, games_from
from engine.wording import counted, own_moves
from tui.fullscreen.screens.page import Page
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.picture import Label, Picture
from tui.game.actions import TREE
from tui.game.session import Session

NAMES = {cell: Label(STANDARD.coordinate(cell), "", "muted") for cell in range(STANDARD.size)}
"""So that the branches' titles can be found on the board."""


def _ending(value: Value) -> Content:
    winner = str(value.final_state).upper()
    moves = own_moves(value.moves_to_end or 0)
    words = f"{winner} wins in {moves}" if moves else f"{winner} has won"
    return Content.styled(
        "Draw" if value.final_state == "d" else words, f"bold {RESULT_INKS[value.final_state]}"
    )


class Branch(Widget):
    """One continuation: a small board, its outcome, and how many games pass through it."""

    @dataclass
    class Taken(Message):
        cell: int

    def __init__(self) -> None:
        super().__init__()
        self._board, self._facts, self._cell = BoardView(), Static(), 0

    def compose(self) -> ComposeResult:
        yield self._board
        yield self._facts

    def show(self, position: Position, mirror_images: list[int]) -> None:
        self._cell = cell = mirror_images[0]
        after, value = position.play(cell), solved(position).moves[cell]
        copies = f" ×{len(mirror_images)}" if len(mirror_images) > 1 else ""
        self.border_title = STANDARD.coordinate(cell) + copies
        self._board.picture = Picture(after, cell)
        facts = Content.assemble(_ending(value), f"\n{counted(games_from(after), 'game')}")
        self._facts.update(facts, layout=False)

    def on_click(self) -> None:
        self.post_message(self.Taken(self._cell))


class ExplorerScreen(Page, actions=TREE):
    place: var[tuple[tuple[int, ...], int]] = var(((), 0), init=False)
    """The moves that lead here, and the number of the branch that is chosen."""

    def __init__(self, session: Session, moves: tuple[int, ...]) -> None:
        super().__init__("Game tree", session)
        self._board, self._branches = BoardView(id="here"), [Branch() for _ in range(STANDARD.size)]
        self.set_reactive(ExplorerScreen.place, (moves, 0))

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield self._board
            yield VerticalScroll(*self._branches, id="branches", can_focus=False)
        yield self.status

    def watch_place(self) -> None:
        self.draw()

    def draw(self) -> None:
        super().draw()
        moves, chosen = self.place
        position, groups = _after(moves), distinct_moves(_after(moves))
        self.title_bar.facts = (" ".join(map(STANDARD.coordinate, moves)) or "the empty board",)
        cursor = groups[chosen][0] if groups else None
        self._board.picture = Picture(position, moves[-1] if moves else None, cursor, NAMES)
        for index, branch in enumerate(self._branches):
            branch.set_class(index == chosen, "-selected").display = index < len(groups)
            if index < len(groups):
                branch.show(position, groups[index])
        self.call_after_refresh(self._branches[chosen].scroll_visible, animate=False)
        self.say(_status(position, groups))

    @on(Branch.Taken)
    def _walk_down(self, taken: Branch.Taken) -> None:
        self.place = (*self.place[0], taken.cell), 0

    def action_choose(self, by: int) -> None:
        moves, chosen = self.place
        self.place = moves, (chosen + by) % max(1, len(distinct_moves(_after(moves))))

    def action_down(self) -> None:
        moves, chosen = self.place
        if groups := distinct_moves(_after(moves)):
            self.place = (*moves, groups[chosen][0]), 0

    def action_up(self) -> None:
        if moves := self.place[0]:
            groups = distinct_moves(_after(moves[:-1]))
            self.place = moves[:-1], [moves[-1] in cells for cells in groups].index(True)

    def action_top(self) -> None:
        self.place = (), 0


def _after(moves: tuple[int, ...]) -> Position:
    return reduce(Position.play, moves, Position(STANDARD))


def _status(position: Position, groups: list[list[int]]) -> Content:
    ending = _ending(solved(position).value)
    if not groups:
        return ending + ". ↑ walks back up."
    has_copies = any(len(cells) > 1 for cells in groups)
    return Content.assemble(
        ending,
        f". {counted(games_from(position), 'game')} from here.",
        (" × counts mirror images." if has_copies else "", "$muted"),
    )
