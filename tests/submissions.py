"""A right submission to each assignment, in which tests and benchmarks plant faults."""

TTT = """\
import random, sys
LINES = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]
AllBoards = {}

class BoardNode:
    def __init__(self, layout):
        self.layout, self.children = layout, []
        self.endState = self.final_state = None
        self.best_move, self.moves_to_end = -1, 0

def CreateAllBoards(layout):
    if layout in AllBoards:
        return AllBoards[layout]
    node = AllBoards[layout] = BoardNode(layout)
    won = [layout[a] for a, b, c in LINES if layout[a] == layout[b] == layout[c] != "_"]
    node.endState = node.final_state = won[0] if won else None if "_" in layout else "d"
    if not node.endState:
        me = "xo"[layout.count("_") % 2 == 0]
        after = {i: layout[:i] + me + layout[i + 1:] for i in range(9) if layout[i] == "_"}
        node.children = list(after.values())
        def merit(cell):
            child = CreateAllBoards(after[cell])
            sign = {me: 1, "d": 0}.get(child.final_state, -1)
            return sign * (10 - child.moves_to_end), random.random()
        node.best_move = max(after, key=merit)
        best = AllBoards[after[node.best_move]]
        node.final_state, node.moves_to_end = best.final_state, best.moves_to_end + 1
    return node

def main():
    node = CreateAllBoards(sys.argv[2])
    answer = f"{node.best_move}\\nbest move\\nso it goes"
    print(answer)
    open(sys.argv[1], "w").write(answer)

if __name__ == "__main__":
    main()
"""

CS50 = """\
X, O, EMPTY = "X", "O", None

def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]

def player(board):
    return X if sum(row.count(EMPTY) for row in board) % 2 else O

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def result(board, action):
    if action not in actions(board):
        raise ValueError(action)
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after

def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for a, b, c in [*board, *zip(*board), *diagonals]:
        if a and a == b == c:
            return a

def terminal(board):
    return bool(winner(board)) or not actions(board)

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]

def value(board, alpha=-1, beta=1):
    if terminal(board):
        return utility(board)
    for action in actions(board):
        score = value(result(board, action), alpha, beta)
        alpha, beta = (max(alpha, score), beta) if player(board) == X else (alpha, min(beta, score))
        if alpha >= beta:
            break
    return alpha if player(board) == X else beta

def minimax(board):
    if not terminal(board):
        best = max if player(board) == X else min
        return best(sorted(actions(board)), key=lambda action: value(result(board, action)))
"""


def changed(source, old, new):
    assert source.count(old) == 1, old
    return source.replace(old, new)
