"""Walking through a past game: where the reader is, what they are trying, and what is known."""

from engine.analysis.review import Comment, Verdict, comment_on, study, with_hindsight
from engine.rules.game import State
from engine.rules.match import Match
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.solver import solved
from storage.rows import Game


class Review:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.match = match = game.match
        """The game as it was played."""
        self.shown = match.rewound(0)
        """The line on the board: a start of the game, then any moves being tried."""
        self.ply = 0
        """How many moves of `shown` are the game's own."""
        self.is_facing_mistake = False
        """The board stands just before a mistake, so its cells show what else could be played."""
        self._analyses: dict[State, Analysis] = {}
        self._comments: dict[tuple[State, int], Comment] = {}

    @property
    def is_trying(self) -> bool:
        return len(self.shown.moves) > self.ply

    def go_to(self, ply: int) -> None:
        self.ply = max(0, min(ply, len(self.match.moves)))
        self.shown = self.match.rewound(self.ply)
        self.is_facing_mistake = False

    def step(self, by: int) -> None:
        if not self.is_trying:
            self.go_to(self.ply + by)
        elif by < 0:
            self.shown = self.shown.rewound(len(self.shown.moves) - 1)

    def try_move(self, cell: int) -> None:
        if not self.is_trying and self.match.moves[self.ply : self.ply + 1] == (cell,):
            self.step(1)
        else:
            self.shown = self.shown.play(cell)
            self.is_facing_mistake = False

    def analysis(self, position: State) -> Analysis | None:
        """None until a larger board's position has been studied."""
        return solved(position) if position.board.is_small else self._analyses.get(position)

    def next_to_study(self) -> State | None:
        """What is on the board first. Then from the end, whose proofs help with the start."""
        wanted = (*self.shown.positions[:-3:-1], *reversed(self.match.positions))
        return next((position for position in wanted if self.analysis(position) is None), None)

    def learn(self, analysis: Analysis) -> None:
        self._analyses[analysis.position] = analysis

    def study_all(self) -> None:
        while position := self.next_to_study():
            self.learn(study(position, Budget()))

    @property
    def share_studied(self) -> float:
        return len(self._analyses) / len(self.match.positions)

    def comment(self, line: Match, number: int) -> Comment | None:
        """On move `number` of a line, counted from 1. None until it has been studied."""
        before, after = map(self.analysis, line.positions[number - 1 : number + 1])
        if before is None or after is None:
            return None
        cell = line.moves[number - 1]
        move = before.position, cell
        if move not in self._comments:
            self._comments[move] = comment_on(with_hindsight(before, cell, after), cell)
        return self._comments[move]

    def comments(self) -> list[Comment | None]:
        """On each move of the game as it was played."""
        match = self.match
        comments = [self.comment(match, index + 1) for index in range(len(match.moves))]
        if match.result in ("x", "o"):
            for index in range(len(comments) - 2, -1, -2):  # The loser's moves, last first.
                comment = comments[index]
                if comment and comment.verdict == Verdict.LOSING_MOVE:
                    comments[index] = comment._replace(verdict=Verdict.THE_LOSING_MOVE)
                    break
        return comments

    def mistakes(self) -> dict[int, Verdict]:
        """By the number of moves before each."""
        comments = enumerate(self.comments())
        return {ply: each.verdict for ply, each in comments if each and each.verdict.is_mistake}

    def face_next_mistake(self) -> bool:
        """Wraps round at the end. False if there is none."""
        plies = list(self.mistakes())
        if plies:
            start = self.ply + self.is_facing_mistake
            self._face(next((ply for ply in plies if ply >= start), plies[0]))
        return bool(plies)

    def face_the_losing_move(self) -> None:
        """Or, if none is known, go to the end."""
        self.go_to(len(self.match.moves))
        for ply, verdict in self.mistakes().items():
            if verdict == Verdict.THE_LOSING_MOVE:
                self._face(ply)

    def _face(self, ply: int) -> None:
        self.go_to(ply)
        self.is_facing_mistake = True

    def retry_point(self) -> Match:
        """The line on the board or, if that has ended, a person's last turn in it."""
        line = self.shown
        if not line.called().result:
            return line
        while line.moves and (line.called().result or line.computer_to_move):
            line = line.rewound(len(line.moves) - 1)
        return line
