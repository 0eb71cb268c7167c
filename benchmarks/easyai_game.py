"""The game for easyAI, with all that helps it: bitboards, unmake, an integer key, center first.

As a script, it does the job of ttt.py: `easyai_game.py ANSWER_FILE LAYOUT`.
"""

import sys

from easyAI import Negamax, TranspositionTable, TwoPlayerGame, solve_with_iterative_deepening

WIN = 100


class Game(TwoPlayerGame):
    def __init__(self, cols: int, rows: int, k: int, layout: str = "") -> None:
        self.size = cols * rows
        lines = [
            sum(1 << (row + down * step) * cols + col + right * step for step in range(k))
            for right, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
            for row in range(rows)
            for col in range(cols)
            if 0 <= col + right * (k - 1) < cols and row + down * (k - 1) < rows
        ]
        self.through = [[line for line in lines if line >> cell & 1] for cell in range(self.size)]
        self.order = sorted(range(self.size), key=lambda cell: -len(self.through[cell]))
        self.players = [None, None]
        self.marks = [0] + [
            sum(1 << cell for cell, sign in enumerate(layout) if sign == side) for side in "xo"
        ]
        self.current_player = 1 if layout.count("x") == layout.count("o") else 2
        self.lost = False
        self.nodes = [0]  # A list, so that it is shared if easyAI copies the game.

    def possible_moves(self) -> list[int]:
        taken = self.marks[1] | self.marks[2]
        return [cell for cell in self.order if not taken >> cell & 1]

    def make_move(self, cell: int) -> None:
        self.nodes[0] += 1
        marks = self.marks[self.current_player] = self.marks[self.current_player] | 1 << cell
        for line in self.through[cell]:
            if marks & line == line:
                self.lost = True
                return

    def unmake_move(self, cell: int) -> None:
        self.marks[self.current_player] ^= 1 << cell
        self.lost = False

    def is_over(self) -> bool:
        return self.lost or self.marks[1] | self.marks[2] == (1 << self.size) - 1

    def scoring(self) -> int:
        return -WIN if self.lost else 0

    def ttentry(self) -> int:
        return self.marks[1] << self.size | self.marks[2]


def by_negamax(game: Game) -> tuple[int, int]:
    """A best move, and whether the side to move wins (1), draws (0) or loses (-1)."""
    search = Negamax(game.size, tt=TranspositionTable())
    move = search(game)
    return move, (search.alpha > 0) - (search.alpha < 0)


def by_deepening(game: Game) -> tuple[int, int]:
    depths = range(1, game.size + 1)
    outcome, _, move = solve_with_iterative_deepening(
        game, depths, WIN, tt=TranspositionTable(), verbose=False
    )
    return move, outcome


if __name__ == "__main__":
    cell, outcome = by_negamax(Game(3, 3, 3, sys.argv[2]))
    with open(sys.argv[1], "w") as file:
        print(cell, outcome, sep="\n", file=file)
    print(cell, outcome, sep="\n")
