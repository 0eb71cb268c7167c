"""The ideas of ultimate: small boards that are won or saved, and where the other side is sent."""

from engine.ideas.idea import Danger, Fact, Ideas, Move
from engine.rules.game import Side, union, winning_moves
from engine.rules.in_a_row import STANDARD
from engine.rules.ultimate import (
    BOARD_OF,
    CELLS_OF,
    LINES,
    SMALL_LINES,
    ULTIMATE,
    UltimatePosition,
    board_name,
)

IDEAS = Ideas(
    {
        "win": Danger("a winning move", "save-game"),
        "squeeze": Danger("a squeeze", "squeeze"),
        "two-lines": Danger("a board to be won", "no-gift"),
        "win-board": Danger("a board to be won", "no-gift"),
        "no-free-move": Danger("a free move", "no-free-move"),
    },
    free_move="no-free-move",
)
Look = Move[UltimatePosition]


def _pairs(position: UltimatePosition, side: Side, board: int) -> int:
    """Return the cells of the lines in a small board that `side` can finish with one mark."""
    wins, marks = [1 << cell for cell in position.small_wins(side, board)], position.marks(side)
    return union(line for line in SMALL_LINES[board] if line & ~marks in wins)


def _winnable(position: UltimatePosition) -> list[int]:
    """Return the small boards that the side to move can win at once."""
    return [
        board for board in position.regions_in_play if position.small_wins(position.turn, board)
    ]


def _threatened(position: UltimatePosition, side: Side) -> list[int]:
    """Return the small boards that `side` could win at once if it could play anywhere.

    The boards that lie on most of its open lines come first.
    """
    boards = [board for board in range(9) if position.small_wins(side, board)]
    return sorted(boards, key=lambda board: -len(_open_lines(position, side, board)))


def _open_lines(position: UltimatePosition, side: Side, board: int) -> list[tuple[int, ...]]:
    """Return the lines of boards through this board that `side` can still win."""
    lines = (line for line in LINES if board in line)
    return [line for line in lines if all(position.can_have(side, each) for each in line)]


def _keeping_out(move: Look, side: Side) -> Fact | None:
    """Return the fact that a move keeps the opponent out of a board that `side` is about to win.

    It holds only if another move would have let the opponent in.
    """
    open_to_them = {
        board for cell in move.others for board in move.before.play(cell).regions_in_play
    }
    boards = _threatened(move.after, side)
    if move.after.forced is None or move.after.forced in boards:
        return None
    for board in (each for each in boards if each in open_to_them):
        where = f"{board_name(board)}, where {side.upper()} has two in a row"
        where += f" that {move.their_name} could block" if side == move.me else ""
        return Fact(f"does not send {move.their_name} to {where}", _pairs(move.after, side, board))
    return None


def _sending(move: Look, where: str) -> Fact:
    board = move.after.forced or 0
    return Fact(f"sends {move.their_name} to {board_name(board)}, {where}", CELLS_OF[board])


@IDEAS.add("win", "win", "win three boards in a line")
def _win(move: Look) -> Fact:
    clause = f"wins the game with {move.after.winning_line_name(move.me)}"
    return Fact(clause, move.after.completed_lines(move.me)[0])


@IDEAS.add("save-game", "defence", "stop a line of boards", lesson="no-gift")
def _save_the_game(move: Look) -> Fact | None:
    if not move.before.threats(move.rival) or move.cell not in move.before.defences:
        return None
    board = BOARD_OF[min(move.before.threats(move.rival))]
    where = board_name(board)
    clause = (
        f"does not send {move.their_name} to {where}, where {move.their_name} would win the game"
    )
    if not move.after.threats(move.rival):
        clause = f"stops {move.their_name} from winning the game in {where}"
    return Fact(clause, _pairs(move.before, move.rival, board))


@IDEAS.add("squeeze", "attack", "make a squeeze")
def _squeeze(move: Look) -> Fact | None:
    if move.after.forced is None or _winnable(move.after):
        return None
    replies = [move.after.play(cell) for cell in move.after.legal_moves]
    if all(map(winning_moves, replies)):
        prize = "win the game"
    elif all(map(_winnable, replies)):
        prize = "win a board"
    elif all(_winnable(each) or len(each.regions_in_play) > 1 for each in replies):
        prize = "win a board or play anywhere" if any(map(_winnable, replies)) else "play anywhere"
    else:
        return None
    where = board_name(move.after.forced)
    clause = f"is a squeeze: every reply in {where} lets {move.my_name} {prize}"
    return Fact(clause, CELLS_OF[move.after.forced])


@IDEAS.add("two-lines", "attack", "start two lines of boards", lesson="win")
def _two_lines(move: Look) -> Fact | None:
    board, claims = BOARD_OF[move.cell], move.after.claims
    lines = _open_lines(move.after, move.me, board) if claims[board] == move.me else []
    near = [line for line in lines if sum(claims[each] == move.me for each in line) == 2]
    if len(near) < 2:
        return None
    cells = union(CELLS_OF[each] for line in near for each in line if not claims[each])
    return Fact(
        f"wins {board_name(board)}, and leaves {move.my_name} one board short in two lines", cells
    )


@IDEAS.add("win-board", "attack", "win a small board")
def _win_a_board(move: Look) -> Fact | None:
    board, claims = BOARD_OF[move.cell], move.after.claims
    if claims[board] != move.me:
        return None
    clause = f"wins {board_name(board)}"
    for line in _open_lines(move.after, move.me, board):
        if sum(claims[each] == move.me for each in line) == 2:
            name = STANDARD.line_name(sum(1 << each for each in line))
            return Fact(f"{clause}, {move.my_name}'s second in {name}", CELLS_OF[board])
    return Fact(clause, _pairs(move.before, move.me, board))


@IDEAS.add("trade", "minor", "give up a board to gain one", lesson="win-board")
def _trade(move: Look) -> Fact | None:
    if move.after.forced is None or not _winnable(move.after) or winning_moves(move.after):
        return None
    takings = [
        move.after.play(cell) for cell in move.after.small_wins(move.rival, move.after.forced)
    ]
    if not all(map(_winnable, takings)):
        return None
    given, gained = move.after.forced, _winnable(takings[0])[0]
    answer = f"{move.my_name} can win {board_name(gained)}"
    clause = f"offers {board_name(given)}: if {move.their_name} takes it, {answer}"
    return Fact(clause, _pairs(move.after, move.rival, given) | _pairs(takings[0], move.me, gained))


@IDEAS.add("block", "defence", "save a small board")
def _save_a_board(move: Look) -> Fact | None:
    board = BOARD_OF[move.cell]
    if not move.before.small_wins(move.rival, board) or move.after.small_wins(move.rival, board):
        return None
    clause = f"blocks {move.their_name}'s two in a row in {board_name(board)}"
    return Fact(clause, _pairs(move.before, move.rival, board))


@IDEAS.add("dead-board", "minor", "use a board that no longer matters", lesson="no-gift")
def _dead_board(move: Look) -> Fact | None:
    if move.after.forced is None or _open_lines(move.after, move.rival, move.after.forced):
        return None
    return _sending(move, f"which is on no line that {move.their_name} can still finish")


@IDEAS.add("threat", "quiet", "threaten to win a small board")
def _two_in_a_row(move: Look) -> Fact | None:
    board = BOARD_OF[move.cell]
    now, earlier = (len(each.small_wins(move.me, board)) for each in (move.after, move.before))
    if now <= earlier or earlier > 1:
        return None
    clause = f"threatens to win {board_name(board)}{' in two ways' if now > 1 else ''}"
    return Fact(clause, _pairs(move.after, move.me, board))


@IDEAS.add("no-free-move", "quiet", "keep the other player to one board")
def _no_free_move(move: Look) -> Fact | None:
    freeing = [cell for cell in move.others if len(move.before.play(cell).regions_in_play) > 1]
    if move.after.forced is None or not freeing:
        return None
    clause = (
        f"does not let {move.their_name} play anywhere, as {ULTIMATE.coordinate(freeing[0])} would"
    )
    return Fact(clause, sum(1 << cell for cell in freeing))


@IDEAS.add("no-gift", "defence", "keep the other player from winning a board")
def _no_gift(move: Look) -> Fact | None:
    return _keeping_out(move, move.rival)


@IDEAS.add("keep-threat", "minor", "keep your threat safe", lesson="threat")
def _keep_a_threat(move: Look) -> Fact | None:
    return _keeping_out(move, move.me)


@IDEAS.add("send", "minor", "send the other player to an empty board")
def _empty_board(move: Look) -> Fact | None:
    board = move.after.forced
    if board is None or CELLS_OF[board] & (move.after.x | move.after.o):
        return None
    return _sending(move, "where nobody has played yet")


@IDEAS.add("no-threat", "minor", "send the other player where they can do no harm", lesson="send")
def _nothing_there(move: Look) -> Fact | None:
    if (board := move.after.forced) is None:
        return None
    theirs, mine = move.after.marks(move.rival), move.after.marks(move.me)
    if any(line & theirs and not line & mine for line in SMALL_LINES[board]):
        return None
    return _sending(move, f"where {move.their_name} can make no threat")


@IDEAS.add("spoil", "minor", "spoil a line in a small board", lesson="block")
def _spoil(move: Look) -> Fact | None:
    board, theirs, mine = BOARD_OF[move.cell], *map(move.before.marks, (move.rival, move.me))
    for line in SMALL_LINES[board]:
        if line >> move.cell & 1 and line & theirs and not line & mine:
            return Fact(f"spoils a line that {move.their_name} began in {board_name(board)}", line)
    return None
