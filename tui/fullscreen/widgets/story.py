"""The story of a game: a graph of who was winning, and the key moments. Both can be clicked."""

from itertools import pairwise
from math import ceil

from textual.content import Content
from textual.reactive import reactive

from engine.review.comments import Judgement
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.wording.review import accuracy, caveat, headline

RISING, FALLING = " ▁▂▃▄▅▆▇█", " ▔▔▀▀▀▀██"
"""The characters for bars of 0 to 8 eighths of a row: upwards for X, and downwards for O."""
EIGHTHS = 8
LABEL_WIDTH = 2


class StoryPanel(LinkedText):
    DEFAULT_CLASSES = "panel"

    judgement: reactive[Judgement | None] = reactive(None)
    ply = reactive(0)


class OutlookGraph(StoryPanel):
    BORDER_TITLE = "Who is winning"
    BORDER_SUBTITLE = "▲ here  ! mistake"

    def render(self) -> Content:
        if self.judgement is None:
            return Content("")
        room, half = max(1, self.size.width - LABEL_WIDTH), max(1, (self.size.height - 1) // 2)
        outlooks, slips = self.judgement.outlooks, self.judgement.slips()
        # Each column of the panel stands for one position or, in a long game, for a few.
        count = len(outlooks)
        starts = [column * count // room for column in range(room + 1)]
        columns = [range(start, max(start + 1, end)) for start, end in pairwise(starts)]

        def row(label: tuple[str, str], signs: list[str], ink: str) -> Content:
            targets = (max(plies, key=slips.__contains__) for plies in columns)
            cells = (
                link(Content.styled(sign, ink), f"screen.go_to({ply})")
                for sign, ply in zip(signs, targets, strict=True)
            )
            return Content.assemble((label[0].ljust(LABEL_WIDTH), label[1]), *cells)

        def bars(side: str, height: int) -> Content:
            sign, blocks = (1, RISING) if side == "x" else (-1, FALLING)
            lengths = (ceil(sign * outlooks[plies[-1]] * half * EIGHTHS) for plies in columns)
            signs = [blocks[max(0, min(each - height * EIGHTHS, EIGHTHS))] for each in lengths]
            return row(
                (side.upper() if height == half - 1 else "", f"bold ${side}"), signs, f"${side}"
            )

        marks = [
            "▲" if self.ply in plies else "!" if slips.keys() & plies else "·" for plies in columns
        ]
        marks = [mark if n == columns.index(columns[n]) else " " for n, mark in enumerate(marks)]
        rows = [bars("x", height) for height in reversed(range(half))]
        rows += [bars("o", height) for height in range(half)]
        axis = row(("", ""), marks, "$accent")
        return Content("\n").join([*rows, axis.highlight_regex("·", style="$grid")])


class KeyMoments(StoryPanel):
    BORDER_TITLE = "Key moments"

    def watch_judgement(self, judgement: Judgement | None) -> None:
        self.border_subtitle = caveat(judgement) if judgement else ""

    def render(self) -> Content:
        if (judgement := self.judgement) is None:
            return Content("")
        rows = []
        for ply in judgement.key_moments:
            pointer, ink = ("▸", "bold") if ply == self.ply else (" ", "")
            row = Content.assemble(
                (pointer, "$accent"), (f"{ply + 1:>2} ", "$muted"), (headline(judgement, ply), ink)
            )
            rows.append(link(row, f"screen.go_to({ply})"))
        if not judgement.is_whole:
            done = 1 - judgement.comments.count(None) / len(judgement.comments)
            return Content("\n").join([*rows, Content.styled(f" Judging: {done:.0%}", "$muted")])
        shares = (
            Content.assemble(f" {name} ", (share, "bold")) for name, share in accuracy(judgement)
        )
        rows = rows or [Content.styled(" No mistake was found.", "$muted")]
        return Content("\n").join(
            [*rows, Content.styled(" Accuracy", "$muted"), Content(" ").join(shares)]
        )
