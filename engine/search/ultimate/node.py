"""A position of ultimate in the form that the search works on: nine `Small` boards."""

from engine.rules.ultimate import BOARD_OF, PLACE_OF, REGIONS, UltimatePosition
from engine.search.ultimate.small import Small, small

ANYWHERE = 9


class Node:
    """A search node. `mine` and `theirs` repeat each small board's chances, for quick access."""

    __slots__ = ("boards", "forced", "marks", "mine", "side", "theirs")

    def __init__(
        self,
        boards: list[Small],
        forced: int,
        side: int,
        marks: int,
        mine: list[float],
        theirs: list[float],
    ) -> None:
        self.boards, self.forced, self.side, self.marks = boards, forced, side, marks
        self.mine, self.theirs = mine, theirs

    @classmethod
    def of(cls, position: UltimatePosition) -> "Node":
        def places(marks: int, cells: tuple[int, ...]) -> int:
            return sum(1 << place for place, cell in enumerate(cells) if marks >> cell & 1)

        boards = [small(places(position.x, cells), places(position.o, cells)) for cells in REGIONS]
        forced = ANYWHERE if position.forced is None else position.forced
        side = position.ply % 2
        mine, theirs = ([board.chance[each] for board in boards] for each in (side, 1 - side))
        return cls(boards, forced, side, position.x | position.o << 81, mine, theirs)

    def play(self, cell: int) -> "Node":
        board, place, side = BOARD_OF[cell], PLACE_OF[cell], self.side
        boards, mine, theirs = self.boards.copy(), self.mine.copy(), self.theirs.copy()
        after = boards[board] = boards[board].after[side][place]
        mine[board], theirs[board] = after.chance[side], after.chance[1 - side]
        forced = ANYWHERE if boards[place].is_closed else place
        return Node(boards, forced, 1 - side, self.marks | 1 << cell + 81 * side, theirs, mine)

    def marks_left(self) -> tuple[int, int]:
        count = 81 - self.marks.bit_count()
        return (count + 1) // 2, count // 2

    def key(self) -> int:
        return self.marks << 4 | self.forced
