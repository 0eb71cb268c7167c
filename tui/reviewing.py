"""Walking through a past game: where the reader is, what they are trying, and what is known."""

from engine.board import STANDARD
from engine.match import Match
from engine.position import Position
from engine.review import Comment, comment_on, study, with_hindsight
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.solver import solved


class Review:
    def __init__(self, match: Match) -> None:
        self.match = match
        """The game as it was played."""
        self.shown = match.with_help(0)
        """The line on the board: a start of the game, then any moves being tried."""
        self.ply = 0
        """How many moves of `shown` are the game's own."""
        self._analyses: dict[Position, Analysis] = {}
        self._comments: dict[tuple[Position, int], Comment] = {}

    @property
    def is_trying(self) -> bool:
        return len(self.shown.moves) > self.ply

    def go_to(self, ply: int) -> None:
        self.ply = max(0, min(ply, len(self.match.moves)))
        self.shown = self.match.with_help(self.ply)

    def step(self, by: int) -> None:
        if not self.is_trying:
            self.go_to(self.ply + by)
        elif by < 0:
            self.shown = self.shown.with_help(len(self.shown.moves) - 1)

    def try_move(self, cell: int) -> None:
        if not self.is_trying and self.match.moves[self.ply : self.ply + 1] == (cell,):
            self.step(1)
        else:
            self.shown = self.shown.play(cell)

    def analysis(self, position: Position) -> Analysis | None:
        """None until a larger board's position has been studied."""
        return solved(position) if position.board == STANDARD else self._analyses.get(position)

    def next_to_study(self) -> Position | None:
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
        return [self.comment(self.match, number + 1) for number in range(len(self.match.moves))]

    def mistakes(self) -> list[int]:
        numbered = enumerate(self.comments(), 1)
        return [number for number, comment in numbered if comment and comment.verdict.is_mistake]

    def go_to_next_mistake(self) -> bool:
        """Wraps round at the end. False if there is none."""
        mistakes = self.mistakes()
        if mistakes:
            self.go_to(next((number for number in mistakes if number > self.ply), mistakes[0]))
        return bool(mistakes)

    def retry_point(self) -> Match:
        """The line on the board, less a last move that a person would want to make again."""
        line = self.shown
        played = len(line.moves)
        if line.result:
            line = line.with_help(played - 1)
            return line.undo() if line.computer_to_move else line
        comment = self.comment(line, played) if played and not self.is_trying else None
        by_a_person = line.computer_to_move or line.person is None
        return line.undo() if comment and comment.verdict.is_mistake and by_a_person else line
