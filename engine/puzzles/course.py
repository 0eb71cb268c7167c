"""The lessons of each game, in order. `lessons.py` reads them.

Each has the name of its idea with a title, two sentences, and positions, of which the first is the
example. A position is a goal, its solutions, and the moves that lead there. Those of the larger
games come from games between the levels. A test has the engine check each one.
"""

COURSES = {
    "3x3k3": """
win: Three in a row
You win with three of your marks in a row, a column or a diagonal. Before every move, look for two
of yours with an empty cell in the same line.
- win 1 by c1 after a1 a2 b1 c3
- win 1 by b2 after b1 a1 b3 c2
- win 1 by a3 after c1 a1 b2 c2
- win 1 by c3 after a1 c1 b2 c2 b1

block: The block
When the other player has two in a line, they win with their next move. Unless you can win first,
take the empty cell.
- hold 2 by c1 after a1 b2 b1
- hold 2 by a2 after a1 b2 a3
- hold 2 by c1 after b2 a1 a3
- hold 2 by b3 after a1 b2 c3 b1

fork: The fork
A fork makes two threats with one move. The other player can block only one, so you win with the
other.
- win 3 by a1 after b1 b3 a2 c2
- win 3 by a3 after a1 c3 c1 b1
- win 3 by a2 a3 after a1 b1 b2 c3
- win 3 by a3 after a1 b2 c3 c1

stop-fork: Stop a fork
Ask where the other player could make two threats at once. Spoil that now, or make a threat that
they must block somewhere else.
- hold 4 by a1 c1 a3 after b1 b2 a2
- hold 4 by c1 a3 c3 after c2 b2 b3
- hold 4 by c1 a3 after b2 a1 c3
- hold 4 by b1 a2 c2 b3 after a1 b2 c3

answer-corner: The first moves
The center is on four lines, a corner is on three, and an edge is on only two. So answer a corner
with the center, and the center with a corner.
- hold 8 by b2 after a1
- hold 8 by b2 after c3
- hold 8 by a1 c1 a3 c3 after b2
- idea 1 by b2 after b1
""",
    "ultimate": """
send: How moves work
The cell that you pick sends the other player to the matching small board: a top left cell, to the
top left board. Win three small boards in a line to win the game.
- idea 1 by c5 b6 after b2 f6 i7 g3 b7 d2
- idea 1 by d8 f8 f9 after e5 f4 h3 d9 c7 g1 b1 e3
- idea 1 by h3 i3 after i2 g5 a6 b8 d5 a4 b2 e4 f1
- idea 1 by h4 after c6 h8 e6 d9 c7 i2 i4 g1 b3 f8

win-board: Win a small board
Three in a row inside a small board win that board for you. It is then closed, and nobody plays in
it again.
- idea 1 by b7 after a3 b9 d9 b8 d6
- idea 1 by e6 after b5 d6 b8 f6 g8 c4 h2
- idea 1 by e7 after e3 e9 d7 b3 f7 i1 g3 b9
- idea 1 by i3 after i1 g1 c2 g4 a1 c3 g8 c4 i2 g5 a4 c1

block: Save a small board
Two of their marks in a line mean that they win that board when they are next sent there. If you are
sent there first, take the third cell.
- idea 1 by i7 after f3 h8 f6 g9 b9 f9
- idea 1 by e6 after b5 e4 e1 f3 h8 e5
- idea 1 by b1 after g6 a7 a1 b3 d7 b2 d5 a4
- idea 1 by d4 after c2 i4 g1 b2 f6 h9 f9 h8 e5

win: A line of boards
Three small boards in a row, a column or a diagonal win the game. So a board is worth most when it
is in line with those that you already have.
- win 1 by f9 after h8 d4 a3 a8 b5 d6 b7 e3 f7 h1 f3 i9 g8 a5 c4 i3 i8 h5 e4 f2 h6 d9 a7 b3 f8 h4 f1
  g3 c7 h3
- win 1 by f6 after g8 b6 d9 a9 b9 f9 h7 d3 b8 f4 i1 i3 h9 f8 h4 e3 e8 f5 h6 f7 h1 f3 i9 h8 d4 a1 c1
  g1 a3 b7 d6 a7 b2
- win 1 by c5 after e2 e5 e6 f7 h2 d6 c8 g6 b9 d7 a2 c4 g1 a1 c2 i5 g4 c3 g9 a8 b6 d9 b8 f4 i3 i9 i8
  i6 h8 h6 d8 c6 h9 e7 d2
- win 1 by c3 after f7 h3 e8 d6 b9 d9 c9 h8 f6 g8 a6 b7 f3 i8 h6 f8 g4 a3 a8 a5 c5 i5 i6 d5 b6 e9 d8
  b4 f1 g2 c6 b3 e7 f2 g5 d4 b1 e3 d7

threat: Two in a row
Two of your marks in a line threaten to win that small board. From then on, the other player cannot
safely send you there.
- idea 1 by d4 d6 after i3 i9 g9 c8 h4 e2 d5 b6 e9 f7 h2 e5
- idea 1 by d7 d8 after e9 d9 c8 h6 f8 h5 f5 i5 i6 h9 e7 e3 f7 g2 b6
- idea 1 by b8 c8 after h7 f2 i5 i6 g7 c3 g9 a9 a8 a4 a1 b1 f3 i8 h4 d3
- idea 1 by g1 g3 after f3 i7 h2 e4 f1 g2 a5 c5 h4 f2 h5 e6 d7 a3 b7 e3 f7

no-gift: Give no board away
Before you move, look at the board to which your cell sends the other player. If they have two in a
line there, pick another cell.
- idea 1 by d2 d3 e3 after c5 g4 b2 d4 c2 h5 f6 h7 f1 i2 h6 e7 e1 f3 g7 b3 d7 c3 i9 i8 i6 h8 d6 a9
  c7 i1 h1
- idea 1 by h8 i8 h9 after c9 g8 b5 d4 a2 c5 g4 a1 c2 i6 h7 e1 d1 b2 e4 d2 b4 d3 c7 i3 i7 g3 c8 h6
  d8 a4 c3
- idea 1 by g4 h6 i6 after d9 a9 b8 f4 h3 f8 g6 a7 c1 i2 h4 d1 b2 d4 a2 b6 f9 g8 c5 g5 a5 c4 h2 e4
  f1 i3 i8 i5
- idea 1 by f7 d9 e9 after b7 e3 d8 a5 a6 c7 h3 f8 g4 a2 c6 g8 b6 d7 b1 e1 f3 i8 g5 h8 f5 i4 i2 h4
  f1 i1 h1 e2 e5 d6 b8 e6

no-free-move: Give no free move
A player who is sent to a won or full board may play anywhere. That lets them take their best cell,
so send them to an open board.
- idea 1 by f1 e2 f3 after a1 c2 g4 b2 f5 h5 e6 d8 b5 f4 g2 b6 e7 d2 a4 a2 c6 i8 h4 e3 d9 b7 d3 a8
  i4 h1 e1
- idea 1 by d5 e5 d6 after a2 b6 f7 i2 i4 h2 d4 a1 b2 f6 i9 h8 e6 f9 i7 g2 a5 c6 i8 h4 e3 d8 c5 i5
  g6 a9 c7 c2 h5 e4 e2
- idea 1 by h4 h6 i6 after a2 a5 b5 d5 b4 e1 e3 d7 b1 f1 g3 b7 d2 c4 g2 c6 i9 i7 i2 g6 a7 a1 c1 g1
  c2 i5 h5 e4 d1 c3 h8 f4 h2 d4 b2 c5
- idea 1 by h4 g5 h5 after g1 b1 d2 a5 c4 h2 e5 d4 a1 b3 f8 i5 h6 f7 g3 b8 e4 f1 h1 e1 d1 b2 f5 g6
  a7 c7 i1 d5 b4 e3 f9 g9 a9 a8 c5 i6 g8 a6 c8

squeeze: The squeeze
Send the other player to a board in which every empty cell sends you somewhere good. Check each of
those cells first: if one is safe, they will find it.
- idea 1 by f2 after c7 g2 c5 g5 c6 i8 i5 h4 e3 d9 c9 h7 f3 g8 b4 d2 b5 f5 h5 d6 c8 g4 b2 f4 i1 h2
  d5 b6 f8 h6 e7 e2 e5 f6 i9 h8 b1
- idea 1 by b4 after e8 d6 c8 h6 f8 h5 f5 i5 g4 b2 f6 g9 b8 d4 a1 b3 f9 i7 g1 b1 e3 e9 d9 a8 c5 h4
  d3 b9 e7 f3 g8 b6 d8 c4 h1 e1 d2 a5
- win 3 by a8 after g9 c8 h5 d5 b4 d2 c6 i7 g1 b1 e1 f2 g4 a2 b6 f8 i6 h7 f1 i1 h2 f5 h9 e8 d4 a1 c1
  g2 a5 a6 b8 e5 i9 a3
- win 3 by h6 after d5 a4 c1 i3 g8 a6 a9 b8 e4 e2 e5 e6 f9 h7 f3 i8 i5 i6 g7 b1 e3 f7 h3 e9 d9 b9 d8
  a5 g9 a7 a3 c9 f5 h4 d3 f8
""",
    "15x15k5": """
five: Five in a row
Five of your marks in a row win: across, down or diagonally. Four with one cell missing are called a
four, even if the gap is in the middle.
- win 1 by g6 after g8 f7 g9 e7 g10 f9 g7 g11
- win 1 by j5 after g8 g9 i6 h10 f9 f10 h7 e10
- win 1 by h8 after g11 f10 f11 e11 g10 g9 e12 d12 c13
- win 1 by k11 after i8 i9 j8 h8 h7 g7 f5 j10 f6

block-four: Block a four
A four wins with the next move. Unless you can make five yourself, take its empty cell at once.
- hold 2 by e7 after h7 i8 f7 i6 i7 j7 g7
- hold 2 by j9 after h9 h7 g9 g8 i9 f9 k9
- hold 2 by l8 after j6 i7 i6 k6 i5 j5 k7 h4 m9
- hold 2 by i12 after g11 g12 e13 f12 f11 d11 d12 e12 e11 h12

open-four: The open four
Four in a row with both ends empty are an open four. It wins, since only one end can be blocked.
- win 3 by j5 j9 after j7 i6 j8 i8 j6 i7
- win 3 by g10 k14 after h11 h10 i12 g9 j13 g11
- win 3 by l7 after i10 j10 i9 j8 j9 k9 k8 g12
- win 3 by j5 after h7 i7 g6 h8 i6 f6 g8 e10

block-three: Block an open three
Three with room at both ends become an open four next, also when they have a gap. Block now, at an
end or in the gap, or it is too late.
- hold 4 by e8 e12 after e10 c12 e9 f10 e11
- hold 4 by j6 n10 after k7 k8 l8 j9 m9
- hold 4 by d12 h12 after g11 g12 i13 f12 h11 e12
- hold 4 by i6 g8 d11 after f9 e8 h7 e9 e10

open-three: The open three
Two marks with room around them can grow to an open three, or to a broken three, which has a gap.
Either must be blocked, so you stay in charge.
- idea 1 by h7 g7 k7 l7 after i7 j6 j7 i5
- idea 1 by d6 e7 h10 i11 after g9 g7 i7 i5 f8 f10
- idea 1 by i7 h8 e11 d12 after g9 g10 h9 j9 f9 d9 f10 f11
- idea 1 by h6 h7 after j9 i8 i10 h11 h9 j8 i9 g9 h8 g8 g7 j10

double-three: The double three
Look for a cell where two of your open twos cross. A mark there makes two open threes, and one move
cannot block both.
- win 5 by g10 after f11 f12 g12 e13 g11 h11 e12 h13
- win 5 by h6 after h5 g4 g6 f5 f7 e8 e6 g8 h8 f9
- win 5 by f7 after i10 i9 g8 j8 g10 g7 f9 e10 f8 e8
- win 5 by d11 after e11 c13 e10 e13 e9 e8 d9 c9 d8 f10 f11 g12

four-three: The four-three
One move can make a four and an open three together. They must block the four, and then your three
becomes an open four.
- win 5 by l9 after k8 k7 l7 m6 l6 l5 l8 i8 j7 k5
- win 5 by c6 after e6 d7 d6 f6 c7 e5 c5 g5 e7 f8 b6 g7
- win 5 by e7 after g7 g6 f6 h8 f7 f5 i7 j7 h6 j8 g5 k8
- win 5 by f9 after h9 i9 h8 h7 i8 g10 j8 k8 j11 g8 i7 e10 i6 h11 j6

run-of-fours: A run of fours
Every four must be blocked at once, so you can play one after another. Use them to place the marks
that you need for a last, double threat.
- win 7 by h10 after g6 h7 f6 h8 h6 i6 g7 g8 f9 f8 i8 k4 j5 e8 d8 e6 e9 g9 c9 e7 d6
- win 7 by h9 after i8 j7 k8 j9 l8 j6 j10 j8 j5 i9 k9 i11 k10 k6 l10 i10 k12 k11 i12 g11 l11 j11 h11
  g9 h10
- win 7 by h6 k7 after j5 k4 j4 k3 j7 j6 k5 l5 j3 m7 h5 j2 k8 i6 i4 k2 i5 g5 h4 g6 k6 g4 g7 h3
- win 7 by j8 h10 after h5 i4 i6 g4 h7 h4 f4 k4 j4 i5 j6 k6 j5 j7 h9 k5 g8 f9 h8 h6 k7 f7 f8 e8
""",
}
