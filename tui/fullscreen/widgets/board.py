"""The one board widget, for play, puzzles, the review, the history and the menus."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from textwrap import wrap

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, clamp
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.style import Style as ThemedStyle
from textual.widget import Widget

from engine.rules.game import Rules
from tui.fullscreen.widgets import grid_art, region_art
from tui.fullscreen.widgets.picture import GUTTER, Picture, Run

INKS = {
    **{ink: f"${ink}" for ink in ("cat", "loss", "muted", "faint", "grid")},
    **{ink: f"bold ${ink}" for ink in ("x", "o", "win")},
    **{ground: f"on ${ground}" for ground in ("shade", "tint", "threat", "lit")},
    **{f"pale-{side}": f"${side}-pale" for side in "xo"},
    **{f"on-pale-{side}": f"bold $foreground on ${side}-pale" for side in "xo"},
    "cursor": "bold $accent",
    "winning": "reverse",
}
"""The style of each ink. In the style sheet, these would slow the opening of every screen."""
WITHOUT_GROUNDS = {
    **dict.fromkeys(("threat", "lit"), "underline"),
    **{f"{part}pale-{side}": f"bold ${side}" for part in ("", "on-") for side in "xo"},
}
CONFETTI_FRAMES, SECONDS_A_FRAME, MOST_PIECES = 16, 0.07, 70
CONFETTI_SIGNS, CONFETTI_INKS = "*+·•✦", ("x", "o", "cat", "win", "cursor")
Fit = grid_art.Fit | region_art.Fit


def best_fit(board: Rules, width: int, height: int, has_shades: bool) -> Fit:
    """Return the largest layout of the board that fits the space, or else the smallest."""
    art = region_art if board.regions else grid_art
    fits: Sequence[Fit] = art.fits(board, height, has_shades)
    return next((fit for fit in fits if fit.width <= width and fit.height <= height), fits[-1])


class BoardView(Widget):
    """A widget that draws a `Picture`. Each character's style holds its cell, for the mouse."""

    picture: var[Picture | None] = var(None, init=False)
    confetti_frame: reactive[int | None] = reactive(None)

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._style, self._strip = cache(self._make_style), lru_cache(256)(self._make_strip)
        self._lines: list[Strip] = []
        self._drawn: object = None

    def watch_picture(self, before: Picture | None, _: Picture | None) -> None:
        if self._drawn != (before, self.size, self.confetti_frame):
            self.refresh()
            return
        # A move or a cursor changes few lines, and painting is most of what a key costs.
        old_lines, self._lines, self._drawn = self._lines, self._draw(), self._wanted
        for y, (old, new) in enumerate(zip(old_lines, self._lines, strict=True)):
            if old != new:
                self.refresh(Region(0, y, self.size.width, 1))

    @property
    def _wanted(self) -> object:
        return self.picture, self.size, self.confetti_frame

    async def celebrate(self, pace: float) -> None:
        """Show falling confetti. Run this in a worker, so that what comes next cancels it."""
        try:
            for frame in range(CONFETTI_FRAMES):
                self.confetti_frame = frame
                await asyncio.sleep(SECONDS_A_FRAME * pace)
        finally:
            self.confetti_frame = None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn = None
        self._style.cache_clear()
        self._strip.cache_clear()

    def placement(self) -> tuple[Fit, Offset] | None:
        """Return the board's layout and its upper left corner, or None if there is no picture."""
        if self.picture is None:
            return None
        width, height = self.size
        board = self.picture.position.board
        if not self.picture.has_coordinates:
            return self._placement_of_a_preview(board)
        fit = best_fit(board, width, height, has_shades=self.app.theme != "terminal")
        if self.picture.numbers and isinstance(fit, grid_art.Fit):
            fit = fit.with_room_for_numbers(width)
        top = (height - fit.height + 1) // 2
        if fit.height > height:  # Scroll, to keep the action in view.
            top = clamp(height // 2 - self.picture.focus // board.cols, height - fit.height, 0)
        return fit, Offset((width - fit.width) // 2, top)

    def _placement_of_a_preview(self, board: Rules) -> tuple[Fit, Offset] | None:
        """Return the placement of a board without coordinates, or None if it does not fit whole."""
        left, top = (0, 0) if board.has_named_cells else (GUTTER, 1)
        width, height = self.size.width + left, self.size.height + top
        has_shades = bool(board.regions) and self.app.theme != "terminal"
        fit = best_fit(board, width, height, has_shades)
        if (fit.width > width or fit.height > height) and not board.regions:
            fit = grid_art.Fit(board, 1, 1, "packed")
        if fit.width > width or fit.height > height:
            return None
        return fit, Offset((width - fit.width) // 2 - left, (height - fit.height + 1) // 2 - top)

    def render_line(self, y: int) -> Strip:
        if self._drawn != self._wanted:
            self._lines, self._drawn = self._draw(), self._wanted
        return self._lines[y]

    def _draw(self) -> list[Strip]:
        width, height = self.size
        paper = self.rich_style
        lines = [Strip.blank(width, paper)] * height
        placement = self.placement()
        if self.picture is None or placement is None:
            return lines
        fit, corner = placement
        if corner.x < 0 and self.picture.has_coordinates:
            needed = self.app.size.width + fit.width - width
            words = wrap(f"This board needs a window that is {needed} columns wide.", width or 1)
            for y, line in enumerate(words[:height], max(0, height - len(words)) // 2):
                lines[y] = self._strip((Run(line.center(width), "muted"),), 0, width)
            return lines
        drawn = list(fit.draw(self.picture))
        if corner.y < 0 and self.picture.has_coordinates:
            drawn[-corner.y] = drawn[0]  # The letters stay in view while the rows scroll.
        for y, runs in enumerate(drawn, corner.y):
            if 0 <= y < height:
                lines[y] = self._strip(tuple(runs), corner.x, width)
        for x, y, sign, ink in confetti(width, height, self.confetti_frame):
            before, spot, after = lines[y].divide([x, x + 1, width])
            if spot.text == " " and not any(each.style and each.style.reverse for each in spot):
                lines[y] = Strip.join(
                    [before, Strip([Segment(sign, self._style(ink, None))]), after]
                )
        return lines

    def _make_strip(self, runs: tuple[Run, ...], indent: int, width: int) -> Strip:
        segments = [Segment(run.text, self._style(run.inks, run.cell)) for run in runs]
        strip = Strip([Segment(" " * indent, self.rich_style), *segments])
        return strip.crop(max(0, -indent)).adjust_cell_length(width, self.rich_style)

    def _make_style(self, inks: str, cell: int | None) -> Style:
        looks = INKS | (WITHOUT_GROUNDS if self.app.theme == "terminal" else {})
        layers = [ThemedStyle.parse(looks[ink]).rich_style for ink in inks.split()]
        target = [] if cell is None else [Style.from_meta({"cell": cell})]
        return Style.chain(self.rich_style, *layers, *target)


def confetti(width: int, height: int, frame: int | None) -> Iterator[tuple[int, int, str, str]]:
    """Yield the x, y, sign and ink of each piece. By the last frame all are out of sight."""
    rng = Random(0)
    for _ in range(min(width, MOST_PIECES) if frame is not None else 0):
        x, start, speed = rng.randrange(width), rng.uniform(-0.6, 0.3), rng.uniform(1.7, 2.4)
        sign, ink = rng.choice(CONFETTI_SIGNS), rng.choice(CONFETTI_INKS)
        y = round(height * (start + speed * (frame or 0) / CONFETTI_FRAMES))
        if 0 <= y < height:
            yield x, y, sign, ink
