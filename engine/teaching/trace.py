"""Watching a textbook search from outside, so that the search itself stays as the book has it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from engine.teaching.textbook import SEARCHES, children, utility


@dataclass(slots=True)
class Step:
    """One call of the search. The counts include the call itself and all below it."""

    layout: str
    alpha: float
    beta: float
    value: int = 0
    tried: int = 0
    """How many of its moves were searched."""
    below: list["Step"] = field(default_factory=list)
    """The steps for the moves that were searched, down to the depth that was asked for."""
    nodes: int = 1
    cutoffs: int = 0
    table_hits: int = 0

    @property
    def is_end(self) -> bool:
        return utility(self.layout) is not None

    @property
    def is_table_hit(self) -> bool:
        return not self.tried and not self.is_end

    @property
    def pruned(self) -> list[str]:
        """The positions that a cut-off left unsearched."""
        return children(self.layout)[self.tried :] if self.tried else []

    @property
    def relation(self) -> str:
        """The sign to show before `value`, which is only a bound if it is outside the window."""
        if self.is_end:
            return "="
        return "≤" if self.value <= self.alpha else "≥" if self.value >= self.beta else "="

    def walk(self, depth: int = 9) -> Iterator[tuple[int, "Step"]]:
        """Yield this step and those below it, each with the depth that is left."""
        yield depth, self
        if depth:
            for step in self.below:
                yield from step.walk(depth - 1)


def trace(search_name: str, layout: str, depth: int = 0) -> Step:
    """Run and count a whole search, and return its first step with those below it to `depth`."""
    search = SEARCHES[search_name]()
    unwatched, above = search.value, Step(layout, -inf, inf)
    path = [above]

    def watched(layout: str, alpha: float = -inf, beta: float = inf) -> float:
        parent, step = path[-1], Step(layout, alpha, beta)
        if len(path) <= depth + 1:
            parent.below.append(step)
        path.append(step)
        step.value = int(unwatched(layout, alpha, beta))
        path.pop()
        if step.pruned:
            step.cutoffs += 1
        if step.is_table_hit:
            step.table_hits += 1
        parent.tried += 1
        parent.nodes += step.nodes
        parent.cutoffs += step.cutoffs
        parent.table_hits += step.table_hits
        return step.value

    search.value = watched  # type: ignore[method-assign]  # Its recursion now comes through here.
    search.value(layout)
    return above.below[0]


def move_between(layout: str, child: str) -> int:
    return next(cell for cell in range(9) if layout[cell] != child[cell])
