"""Laying out and drawing a board of nine small boards, without Textual.

Nothing relies on colour. A heavy frame marks a small board that is in play, and a dashed one the
board to which the move under the cursor would send the other side. A board that is won shows a
large mark, and one that is full shows a cat's face.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from engine.rules.game import COLUMN_LETTERS, Rules, other
from tui.fullscreen.widgets.picture import (
    GUTTER,
    SPRITE_SIZES,
    Label,
    Picture,
    Run,
    draw_cell,
    draw_label,
    draw_mark,
)

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
DASHED = " ╵╶╰╷╎╭├╴╯╌┴╮┤┬┼"
"""The characters of the two frames, indexed by the directions in which lines leave a spot."""
SMALL_DIGITS = dict(zip("123456789", "¹²³⁴⁵⁶⁷⁸⁹", strict=True))
CAT = "=^.^=\nfull"


class Fit(NamedTuple):
    """A layout of the board: the size of its cells, and of the lines and gaps between them."""

    cell_width: int
    cell_height: int
    rule: int
    """The thickness of the lines within a small board."""
    gap: int
    """The rows between small boards, which frames need. There is always such a column."""
    header: int
    """The number of rows for the columns' letters. With none, they take the last frame's row."""
    is_chequered: bool = False

    @property
    def inner_width(self) -> int:
        return 3 * self.cell_width + 2 * self.rule + (2 if self.cell_width > 2 else 1)

    @property
    def inner_height(self) -> int:
        return 3 * self.cell_height + 2 * self.rule

    @property
    def width(self) -> int:
        return GUTTER + 3 * self.inner_width + 4

    @property
    def height(self) -> int:
        return 3 * self.inner_height + 4 * self.gap + self.header

    def corner_of(self, region: int) -> tuple[int, int]:
        """Return the upper left spot inside a small board's frame."""
        row, col = divmod(region, 3)
        top = self.header + self.gap + row * (self.inner_height + self.gap)
        return GUTTER + 1 + col * (self.inner_width + 1), top

    def spot_of(self, region: int, place: int) -> tuple[int, int]:
        (left, top), (row, col) = self.corner_of(region), divmod(place, 3)
        across, down = self.cell_width + self.rule, self.cell_height + self.rule
        return left + 1 + col * across, top + row * down

    def draw(self, picture: Picture) -> Iterator[list[Run]]:
        return _Canvas(picture, self).lines()


def fits(board: Rules, height: int, has_shades: bool) -> list[Fit]:
    """Return the possible layouts of the board, largest first."""
    tall = [Fit(2 * rows + 1, rows, 1, 1, 1) for rows in range(height // 9 | 1, 4, -2)]
    ruled = [Fit(*size, 1, 1, 1) for size in SPRITE_SIZES]
    chequered = [Fit(*size, 0, 1, header, True) for size in SPRITE_SIZES for header in (1, 0)]
    letters = [Fit(3, 1, 1, 1, 1), Fit(3, 1, 0, 1, 1), Fit(2, 1, 0, 0, 1)]
    return [*tall, *(chequered if has_shades else ruled), *letters]


class _Canvas:
    def __init__(self, picture: Picture, fit: Fit) -> None:
        if fit.cell_width == 2:  # A longer label would run into the next cell.
            labels = {cell: each._replace(text=each.short) for cell, each in picture.labels.items()}
            picture = picture._replace(labels=labels)
        self._picture, self._fit = picture, fit
        self._spots = [[Run(" ", "")] * fit.width for _ in range(fit.height)]
        position, winning = picture.position, picture.winning_cells
        self._is_won = winning != 0
        self._draw_large_grid()
        for region, cells in enumerate(position.board.regions):
            if position.claims[region] and not (picture.numbers or self._shows_its_line(cells)):
                self._draw_closed(region, bool(winning >> cells[0] & 1))
            else:
                self._draw_open(region)
        self._draw_frames()
        if picture.has_coordinates:
            self._draw_coordinates()

    def lines(self) -> Iterator[list[Run]]:
        for row in self._spots:
            runs = groupby(row, lambda spot: (spot.inks, spot.cell))
            yield [Run("".join(spot.text for spot in run), *look) for look, run in runs]

    def _shows_its_line(self, cells: tuple[int, ...]) -> bool:
        """Return whether a small board that was just won still shows its cells.

        It does while a reason highlights some of them.
        """
        picture = self._picture
        lit = [cell for cell in cells if (picture.lit | picture.shaded) >> cell & 1]
        return picture.last_move in lit and len(lit) < len(cells) and not self._is_won

    def _put(self, x: int, y: int, text: str, inks: str, cell: int | None = None) -> None:
        self._spots[y][x : x + len(text)] = [Run(sign, inks, cell) for sign in text]

    def _draw_large_grid(self) -> None:
        fit = self._fit
        (left, top), corners = fit.corner_of(0), [fit.corner_of(4), fit.corner_of(8)]
        for x, _ in corners:
            for y in range(top, fit.height - fit.gap):
                self._put(x - 1, y, "┃" if fit.gap else "│", "grid")
        if fit.gap:
            for _, y in corners:
                self._put(left, y - 1, "╋".join(["━" * fit.inner_width] * 3), "grid")

    def _draw_coordinates(self) -> None:
        fit = self._fit
        for number, letter in enumerate(COLUMN_LETTERS[:9]):
            x, _ = fit.spot_of(*divmod(number, 3))
            _, y = fit.spot_of(number // 3 * 3, number % 3 * 3)
            self._put(0, y + (fit.cell_height - 1) // 2, str(number + 1), "muted")
            self._put(x + (fit.cell_width - 1) // 2, 0 if fit.header else -1, letter, "muted")

    def _ground(self, region: int) -> str:
        """Return the background ink of a small board.

        With no rows between them, the boards are tinted alternately, as on a chessboard.
        """
        if not self._fit.gap:
            return " tint" if region % 2 else ""
        is_in_play = [*self._picture.in_play] == [region]
        return " tint" if is_in_play and not self._fit.is_chequered else ""

    def _draw_closed(self, region: int, wins: bool) -> None:
        picture, fit = self._picture, self._fit
        claim, cells = picture.position.claims[region], picture.position.board.regions[region]
        width, height = fit.inner_width, fit.inner_height
        if claim is None or claim == "d":
            rows, inks = draw_label(Label(CAT, "", ""), width, height), "cat"
        else:
            rows, inks = draw_mark(claim, width, height), claim
        inks = "faint" if self._is_won and not wins else inks
        ground = " winning" if wins else self._ground(region)
        inks += ground
        left, top = fit.corner_of(region)
        for y, row in enumerate(rows, top):
            self._put(left, y, row.center(width), inks)
        middle = top + (height - 1) // 2
        for cell, signs, ink in ((picture.last_move, "▸◂", inks), (picture.cursor, "[]", "cursor")):
            if cell in cells:
                self._put(left, middle, signs[0], ink)
                self._put(left + width - 1, middle, signs[1], ink)

    def _draw_open(self, region: int) -> None:
        fit, ground = self._fit, self._ground(region)
        left, top = fit.corner_of(region)
        across = "┼".join(["─" * fit.cell_width] * 3)
        between = "│".join([" " * fit.cell_width] * 3) if fit.rule else ""
        for y in range(fit.inner_height):
            is_rule = fit.rule and y % (fit.cell_height + 1) == fit.cell_height
            row = (across if is_rule else between).center(fit.inner_width)
            self._put(left, top + y, row, "grid" + ground)
        for place, cell in enumerate(self._picture.position.board.regions[region]):
            shade = " shade" if fit.is_chequered and place % 2 == 0 else ground
            self._draw_cell(*fit.spot_of(region, place), cell, shade)

    def _draw_cell(self, left: int, top: int, cell: int, ground: str) -> None:
        fit, wins = self._fit, False if self._is_won else None
        # The narrowest cells borrow the space on their left, but only to put a sign in it.
        width, start = (3, left - 1) if fit.cell_width == 2 else (fit.cell_width, left)
        blank = "" if fit.rule or fit.is_chequered else "·"
        lines = draw_cell(self._picture, cell, width, fit.cell_height, blank, wins, ground)
        for y, runs in enumerate(lines, top):
            spots = [Run(sign, run.inks, cell) for run in runs for sign in run.text]
            for x, spot in enumerate(spots, start):
                if x >= left or spot.text != " ":
                    self._spots[y][x] = spot

    def _draw_frames(self) -> None:
        picture, position = self._picture, self._picture.position
        rival, target = other(position.turn), None
        if len(picture.in_play) == 1 and picture.cursor in position.legal_moves:
            target = position.sends_to(picture.cursor or 0)
        if target in picture.in_play:  # The heavy frame alone says who plays here first.
            target = None
        if target is not None:
            self._frame([target], DASHED, rival)
        self._frame(list(picture.in_play), HEAVY, position.turn)
        for region, key in picture.in_play.items():
            self._label(region, f" {key} " if key else "", "cursor")
        if target is not None:
            where = "anywhere" if position.claims[target] else "goes here"
            self._label(target, f" {rival.upper()} {where} ", rival)

    def _frame(self, regions: list[int], signs: str, ink: str) -> None:
        """Draw frames around small boards. Neighbours share an edge, so they are merged first."""
        fit = self._fit
        leaves: defaultdict[tuple[int, int], int] = defaultdict(int)
        for region in regions:
            left, top = fit.corner_of(region)
            right, bottom = left + fit.inner_width, top + fit.inner_height
            for x, y in product((left - 1, right), range(top - 1, bottom)):
                leaves[x, y] |= DOWN
                leaves[x, y + 1] |= UP
            for x, y in product(range(left - 1, right), (top - 1, bottom)):
                leaves[x, y] |= RIGHT
                leaves[x + 1, y] |= LEFT
            if not fit.gap:
                for x, y in product((left - 1, right), range(top, bottom)):
                    self._put(x, y, signs[UP | DOWN], ink)
        if fit.gap:
            for (x, y), directions in leaves.items():
                if fit.header or y < fit.height - 1 or directions & UP:  # The letters stay clear.
                    self._put(x, y, signs[directions], ink)

    def _label(self, region: int, words: str, ink: str) -> None:
        """Write on the upper edge of a small board's frame or, where it has none, on its left."""
        left, top = self._fit.corner_of(region)
        if self._fit.gap:
            words = words if len(words) <= self._fit.inner_width else words.strip()
            self._put(left + (self._fit.inner_width - len(words)) // 2, top - 1, words, ink)
        elif words:
            key = SMALL_DIGITS.get(words.strip())  # A row's number may stand next to it.
            self._put(left - 1, top if key else top + 1, key or "»", ink)
