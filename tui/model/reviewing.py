"""Walking through a past game: where the reader is, what they are trying, and what is known."""

from contextlib import suppress

from engine.analysis.evidence import Threat, threat_behind
from engine.analysis.review import Comment, Verdict, comment_in_game
from engine.analysis.study import Study, is_instant, study, with_hindsight
from engine.rules.game import Side, State
from engine.rules.match import Match
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.rows import Game
from storage.studies import Studies

DECISIVE = (Verdict.LOSING_MOVE, Verdict.LOSES)


class Review:
    """Works without the database too, but then studies the game again next time."""

    def __init__(self, game: Game, stored: Studies) -> None:
        self.game, self._stored = game, stored
        self.match = match = game.match
        """The game as it was played."""
        self.shown = match.rewound(0)
        """The line on the board: a start of the game, then any moves being tried."""
        self.ply = 0
        """How many moves of `shown` are the game's own."""
        self.is_facing_move = False
        """The board stands just before the move in question, to show what else was possible."""
        self._studies: dict[State, Study] = {}
        self._comments: dict[tuple[State, int], Comment] = {}
        self._threats: dict[tuple[State, int], Threat | None] = {}
        if not match.board.is_solved:
            with suppress(DatabaseError):
                self._studies = {each.analysis.position: each for each in stored.load(game)}
            self._look_back()

    @property
    def line(self) -> Match:
        """The one that the move in question belongs to."""
        return self.shown if self.is_trying else self.match

    @property
    def number(self) -> int:
        """Of the move in question, counted from 1. At the start it is 0."""
        return len(self.shown.moves) + (1 if self.is_facing_move else 0)

    @property
    def is_trying(self) -> bool:
        return len(self.shown.moves) > self.ply

    def go_to(self, ply: int) -> None:
        self.ply = max(0, min(ply, len(self.match.moves)))
        self.shown = self.match.rewound(self.ply)
        self.is_facing_move = False

    def step(self, by: int) -> None:
        if self.is_facing_move and by < 0 < self.ply:
            self._face(self.ply - 1)
        elif not self.is_trying:
            self.go_to(self.ply + by)
        elif by < 0:
            self.shown = self.shown.rewound(len(self.shown.moves) - 1)

    def try_move(self, cell: int) -> None:
        if not self.is_trying and self.match.moves[self.ply : self.ply + 1] == (cell,):
            self.step(1)
        else:
            self.shown = self.shown.play(cell)
            self.is_facing_move = False

    def study_of(self, position: State) -> Study | None:
        """None until a larger board's position has been studied."""
        if position not in self._studies and is_instant(position):
            self._studies[position] = study(position, Budget())
        return self._studies.get(position)

    def next_to_study(self) -> State | None:
        """What is on the board first. Then from the end, whose proofs help with the start."""
        wanted = (*self.shown.positions[:-3:-1], *reversed(self.match.positions))
        return next((position for position in wanted if self.study_of(position) is None), None)

    def study(self, position: State, budget: Budget) -> Study:
        """Study it, and store that. Any thread may call this; `learn` takes the result."""
        played = dict(zip(self.match.positions, self.match.moves, strict=False)).get(position)
        found = study(position, budget, played)
        if position in self.match.positions and not budget.stopped:
            with suppress(DatabaseError):
                self._stored.keep(self.game, found)
        return found

    def learn(self, found: Study) -> None:
        self._studies[found.analysis.position] = found
        self._look_back()

    def _look_back(self) -> None:
        """What is proven late in the game may prove something of the moves before."""
        positions, moves = self.match.positions, self.match.moves
        for ply in reversed(range(len(moves))):
            before, after = self.study_of(positions[ply]), self.study_of(positions[ply + 1])
            if (
                before
                and after
                and (wiser := with_hindsight(before, moves[ply], after)) is not before
            ):
                self._studies[positions[ply]] = wiser
                self._comments.clear()

    def study_all(self) -> None:
        while position := self.next_to_study():
            self.learn(self.study(position, Budget()))

    @property
    def share_studied(self) -> float:
        positions = self.match.positions
        return sum(position in self._studies for position in positions) / len(positions)

    def comment(self, line: Match, number: int) -> Comment | None:
        """On move `number` of a line, counted from 1. None until it has been studied."""
        before, after = map(self.study_of, line.positions[number - 1 : number + 1])
        if before is None or after is None:
            return None
        move = before.analysis.position, line.moves[number - 1]
        if move not in self._comments:
            self._comments[move] = comment_in_game(before, move[1], after)
        return self._comments[move]

    def comments(self) -> list[Comment | None]:
        """On each move of the game as it was played."""
        comments = self._plain_comments()
        ply = self._decisive_ply(comments)
        if (
            ply is not None
            and (comment := comments[ply])
            and comment.verdict == Verdict.LOSING_MOVE
        ):
            comments[ply] = comment._replace(verdict=Verdict.THE_LOSING_MOVE)
        return comments

    @property
    def comment_in_question(self) -> Comment | None:
        if not self.number:
            return None
        return (
            self.comment(self.shown, self.number)
            if self.is_trying
            else self.comments()[self.number - 1]
        )

    def mistakes(self, side: Side | None = None) -> dict[int, Verdict]:
        """By the number of moves before each."""
        return {
            ply: comment.verdict
            for ply, comment in enumerate(self.comments())
            if comment
            and comment.verdict.is_mistake
            and side in (None, self.match.positions[ply].turn)
        }

    def turning_point(self) -> int | None:
        """The moves before it: the loser's last losing move, or else their last real mistake."""
        real = [
            ply
            for ply, verdict in self.mistakes(self.match.loser).items()
            if verdict != Verdict.SLOWER_WIN
        ]
        decisive = self._decisive_ply(self._plain_comments())
        return max(real, default=None) if decisive is None else decisive

    def _decisive_ply(self, comments: list[Comment | None]) -> int | None:
        losers_plies = range(len(comments) - 2, -1, -2) if self.match.winner else ()
        return next(
            (ply for ply in losers_plies if (c := comments[ply]) and c.verdict in DECISIVE), None
        )

    def mistake_in_question(self) -> tuple[Analysis, int] | None:
        """The position before it, with hindsight, and its cell."""
        comment = self.comment_in_question
        if comment is None or not comment.verdict.is_mistake:
            return None
        line, number = self.line, self.number
        before, after = (self._studies[each] for each in line.positions[number - 1 : number + 1])
        cell = line.moves[number - 1]
        return with_hindsight(before, cell, after).analysis, cell

    def threat(self) -> Threat | None:
        """What makes the move in question a mistake, if that can be drawn on the board."""
        if (mistake := self.mistake_in_question()) is None:
            return None
        analysis, cell = mistake
        if (analysis.position, cell) not in self._threats:
            self._threats[analysis.position, cell] = threat_behind(analysis, cell)
        threat = self._threats[analysis.position, cell]
        is_gone = threat and threat.side == analysis.position.turn and not self.is_facing_move
        return None if is_gone else threat

    def leave_line(self) -> None:
        """Back to the game: facing its next move, if that is a mistake."""
        self.go_to(self.ply)
        self.is_facing_move = self.ply in self.mistakes()

    def take_back_move_in_question(self) -> None:
        """So that another line can be played from there."""
        if not self.is_facing_move:
            self.step(-1)
        self.is_facing_move = False

    def face_next_mistake(self) -> bool:
        """Wraps round at the end. False if there is none."""
        plies = list(self.mistakes())
        if plies:
            start = self.number
            self._face(next((ply for ply in plies if ply >= start), plies[0]))
        return bool(plies)

    def face_the_losing_move(self) -> None:
        """Or, if none is known, go to the end."""
        self.go_to(len(self.match.moves))
        if (ply := self._decisive_ply(self._plain_comments())) is not None:
            self._face(ply)

    def _plain_comments(self) -> list[Comment | None]:
        return [self.comment(self.match, index + 1) for index in range(len(self.match.moves))]

    def _face(self, ply: int) -> None:
        self.go_to(ply)
        self.is_facing_move = True

    def retry_point(self) -> Match:
        """The line on the board or, if that has ended, a person's last turn in it."""
        line = self.shown
        if not line.drawn_if_dead().result:
            return line
        while line.moves and (line.drawn_if_dead().result or line.computer_to_move):
            line = line.rewound(len(line.moves) - 1)
        return line
