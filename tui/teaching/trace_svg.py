"""A traced search as a picture for a slide: boards, values, windows, cut-offs and table hits."""

from collections.abc import Iterator
from itertools import count

from engine.teaching.textbook import x_is_to_move
from engine.teaching.trace import Step, move_between
from tui.teaching.svg import FILLS, INKS, document, label, marks, placed, text
from tui.teaching.trace_text import TITLES, counts, signed, value_of

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 1600, 900, 130, 20, 150, 110
NARROWEST_COLUMN, LOWEST_ROW, LARGEST_BOARD = 46, 128, 104
COLUMNS_ON_A_SLIDE = (WIDTH - LEFT - RIGHT) // NARROWEST_COLUMN
DEEPEST_ON_A_SLIDE = 4
CUT, HIT, QUIET = "#c0183c", "#6b3fc4", "#5e6174"
WINNERS = {1: "x", 0: "d", -1: "o"}


def columns(step: Step, depth: int) -> int:
    """Count the columns that a step needs: one for each leaf, and one for each cut-off."""
    if not depth or not step.below:
        return 1
    return sum(columns(child, depth - 1) for child in step.below) + (1 if step.pruned else 0)


class _Picture:
    """The drawing of a traced search. If it is too large for a slide, the page grows to fit it."""

    def __init__(self, root: Step, depth: int, has_window: bool) -> None:
        self.levels = depth - min(left for left, _ in root.walk(depth)) + 1
        self.has_window = has_window
        leaves = columns(root, depth)
        self.column = max(NARROWEST_COLUMN, (WIDTH - LEFT - RIGHT) / leaves)
        self.row = max(LOWEST_ROW, (HEIGHT - TOP - BOTTOM) / (self.levels - 0.3))
        self.width = LEFT + RIGHT + self.column * leaves
        self.height = max(HEIGHT, TOP + BOTTOM + self.row * (self.levels - 0.3))
        self.board = min(LARGEST_BOARD, self.column * 0.86, self.row * 0.42)
        self.font = max(14, min(22, self.board * 0.3))
        self.lines: list[str] = []
        self.shapes: list[str] = []
        self._next_column = count()

    def add(self, step: Step, level: int, depth: int, cell: int | None = None) -> float:
        """Draw a step and everything below it, and return its x coordinate."""
        y, below = TOP + level * self.row, step.below if depth else []
        places = [
            self.add(child, level + 1, depth - 1, move_between(step.layout, child.layout))
            for child in below
        ]
        if below and step.pruned:
            places.append(self._cut(step, y + self.row))
        x = (places[0] + places[-1]) / 2 if places else self._new_column()
        for place, child in zip(places, [*below, None], strict=False):
            is_chosen = child is next((each for each in below if each.value == step.value), None)
            ink = f'stroke="{CUT}" stroke-dasharray="6 5"' if child is None else 'stroke="#22242e"'
            weight = 3 if child and is_chosen else 1.5 if child is None else 1
            self.lines.append(
                f'<path d="M{x:.1f} {y + self.board + 1.5 * self.font:.1f}L{place:.1f} '
                f'{y + self.row - self._window_height:.1f}" {ink} stroke-width="{weight}"/>'
            )
        self.shapes += self._node(step, x, y, cell, is_folded=bool(step.tried and not below))
        return x

    @property
    def _window_height(self) -> float:
        return 2.35 * self.font if self.has_window else 2

    def _new_column(self) -> float:
        return LEFT + self.column * (next(self._next_column) + 0.5)

    def _node(
        self, step: Step, x: float, y: float, cell: int | None, is_folded: bool
    ) -> Iterator[str]:
        winner, font, foot = WINNERS[step.value], self.font, y + self.board
        frame = (
            f'stroke="{HIT}" stroke-width="2.4"'
            if step.is_table_hit
            else 'stroke="#22242e" stroke-width=".6"'
        )
        fill = FILLS[winner] if step.is_end else "white"
        drawing = f'<rect width="30" height="30" fill="{fill}" {frame}/>'
        if cell is not None:
            left, top = cell % 3 * 10 + 1, cell // 3 * 10 + 1
            drawing += f'<rect x="{left}" y="{top}" width="8" height="8" fill="#ffe98a"/>'
        yield placed(x, y, self.board, drawing + marks(step.layout))
        ink = "#22242e" if winner == "d" else INKS[winner]
        yield label(
            x, foot + 1.2 * font, 1.25 * font, value_of(step), f"font-weight: bold; fill: {ink}"
        )
        if self.has_window:
            yield label(x, y - 1.45 * font, font, f"α {signed(step.alpha)}", f"fill: {QUIET}")
            yield label(x, y - 0.45 * font, font, f"β {signed(step.beta)}", f"fill: {QUIET}")
        if step.is_table_hit:
            yield label(x, foot + 2.3 * font, font, "table", f"font-weight: bold; fill: {HIT}")
        elif is_folded:
            yield label(x, foot + 2.3 * font, 0.9 * font, f"▲{step.nodes:,}", f"fill: {QUIET}")

    def _cut(self, step: Step, y: float) -> float:
        x, count_cut, red = self._new_column(), len(step.pruned), f"font-weight: bold; fill: {CUT}"
        frame = f'<rect width="30" height="30" fill="white" stroke="{CUT}" stroke-dasharray="3 2"/>'
        self.shapes += [
            placed(x, y, self.board, f'{frame}<g opacity=".3">{marks(step.pruned[0])}</g>'),
            label(x, y - 0.5 * self.font, self.font, "α ≥ β", red),
            label(x, y + self.board + 1.2 * self.font, self.font, f"{count_cut} cut", red),
        ]
        return x


def trace_svg(search_name: str, root: Step, depth: int) -> str:
    picture = _Picture(root, depth, search_name != "minimax")
    picture.add(root, 0, depth)
    title = TITLES[search_name]
    parts = [
        text(30, 56, 36, title, "font-weight: bold"),
        text(30, 88, 22, counts(root), f"fill: {QUIET}"),
        *_row_names(root, picture),
        *picture.lines,
        *picture.shapes,
        *_legend(root, depth, picture),
    ]
    return document(f"{title} from {root.layout}", picture.width, picture.height, parts)


def _row_names(root: Step, picture: _Picture) -> Iterator[str]:
    for level in range(picture.levels):
        side, aim = ("x", "max") if x_is_to_move(root.layout) == (level % 2 == 0) else ("o", "min")
        y = TOP + level * picture.row + picture.board / 2 + 8
        yield text(30, y, 24, f"{side.upper()}: {aim}", f"font-weight: bold; fill: {INKS[side]}")


def _legend(root: Step, depth: int, picture: _Picture) -> Iterator[str]:
    steps = list(root.walk(depth))
    first = (
        "Below a board is what its call returns: +1 X wins, 0 a cat, −1 O wins. "
        "Yellow is the last move, and a thick line the move that gives the value."
    )
    notes = {
        "α and β are the window with which it is called; ≤ and ≥ mark bounds.": picture.has_window,
        "Dashed: moves never tried.": any(left and step.pruned for left, step in steps),
        "Purple: found in the table.": any(step.is_table_hit for _, step in steps),
        "▲ counts its nodes in all.": any(not left and step.tried for left, step in steps),
    }
    second = " ".join(note for note, applies in notes.items() if applies)
    for y, words in ((50, first), (24, second)):
        yield text(30, picture.height - y, 19, words, f"fill: {QUIET}")
