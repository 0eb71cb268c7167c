"""Walking through a game: where the reader is, what they are trying, and what is known."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from engine.games import kind_of
from engine.puzzles.lessons import Lesson, lesson_on
from engine.review.explanation import Explanation
from engine.review.judgement import Judgement
from engine.review.study import Study, study, with_hindsight
from engine.review.verdicts import Comment
from engine.rules.game import State
from engine.rules.match import Match
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.judgements import Judgements
from storage.rows import Game
from tui.game.session import Session

SECONDS_A_POSITION, SECONDS_IF_CRITICAL = 0.3, 0.6
"""So a long game, of 80 moves, is studied within half a minute."""


def would_give_away(match: Match) -> bool:
    """A review of an unfinished game shows its best move, so that counts as a hint."""
    return not match.result and not match.assisted


class Review:
    """Works without the database too, but then studies the game again next time."""

    def __init__(self, game: Game, stored: Judgements | None) -> None:
        self.game, self._stored = game, stored
        self.match = match = game.match
        """The game as it was played."""
        self.shown = match.rewound(0)
        """The line on the board: a start of the game, then any moves being tried."""
        self.ply = 0
        """How many moves of `shown` are the game's own."""
        self.is_facing_move = False
        """The board stands just before the move in question, to show what else was possible."""
        self.judgement = Judgement(match)
        with suppress(DatabaseError):
            self.judgement = stored.load(game) if stored else self.judgement
        self._has_glanced = kind_of(match.board).is_solved or not stored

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

    def next_search(self) -> Callable[[Budget], list[Study]] | None:
        """Any thread may run this search, and `learn` takes its result.

        The quick glance of the backlog comes first, so that both agree, and it shows where the
        game was lost. After that, a line that is being tried goes before the game.
        """
        if not self._has_glanced:
            return self.judgement.glance
        upcoming = self.judgement.next_to_study()
        on_the_board = [p for p in self.shown.positions[-2:] if not self.judgement.study_of(p)]
        if on_the_board and (self.is_trying or not (upcoming and upcoming[1])):
            upcoming = on_the_board[-1], self.is_trying
        return partial(self._study, *upcoming) if upcoming else None

    def _study(self, position: State, is_critical: bool, budget: Budget) -> list[Study]:
        # An explored move may yet be replaced, so no study is made for its sake.
        moves = self.match.moves if self._stored else ()
        played = dict(zip(self.match.positions, moves, strict=False)).get(position)
        with budget.at_most(SECONDS_IF_CRITICAL if is_critical else SECONDS_A_POSITION):
            found = study(position, budget, played, self.judgement.known_of(position))
        if self._stored and position in self.match.positions and not budget.stopped:
            with suppress(DatabaseError):
                self._stored.keep(self.game, found)
        return [found]

    def learn(self, found: list[Study]) -> None:
        self._has_glanced = True
        self.judgement.learn(found)
        if self._stored and self.match.result and (accuracy := self.judgement.accuracy()):
            with suppress(DatabaseError):  # So the statistics say what this review says.
                self._stored.keep_accuracy(self.game, accuracy)

    def study_all(self) -> None:
        while search := self.next_search():
            self.learn(search(Budget()))

    @property
    def share_studied(self) -> float:
        positions = self.match.positions
        return sum(self.judgement.study_of(each) is not None for each in positions) / len(positions)

    @property
    def comment_in_question(self) -> Comment | None:
        if self.is_trying:
            return self.judgement.comment(self.shown, self.number)
        return self.judgement.comments()[self.number - 1] if self.number else None

    def mistake_in_question(self) -> tuple[Analysis, int] | None:
        """The position before it, with hindsight, and its cell."""
        comment, line, number = self.comment_in_question, self.line, self.number
        if comment is None or not comment.verdict.is_mistake:
            return None
        before, after = map(self.judgement.study_of, line.positions[number - 1 : number + 1])
        assert before
        assert after
        cell = line.moves[number - 1]
        return with_hindsight(before, cell, after).analysis, cell

    @property
    def explanation(self) -> Explanation | None:
        """Of the move in question."""
        return self.judgement.explanation(self.line, self.number) if self.number else None

    def lesson(self) -> Lesson | None:
        """On the idea of the mistake in question or, if it is none, of the turning point."""
        ply, said = self.judgement.turning_point(), self.explanation
        if self.mistake_in_question() is None:
            said = None if ply is None else self.judgement.explanation(self.match, ply + 1)
        return lesson_on(self.match.board, said.idea) if said and said.idea else None

    def leave_line(self) -> None:
        """Back to the game: facing its next move, if that is a mistake."""
        self.go_to(self.ply)
        self.is_facing_move = self.ply in self.judgement.mistakes()

    def take_back_move_in_question(self) -> None:
        """So that another line can be played from there."""
        if not self.is_facing_move:
            self.step(-1)
        self.is_facing_move = False

    def face_next_mistake(self) -> bool:
        """Wraps round at the end. False if there is none."""
        plies = list(self.judgement.mistakes())
        if plies:
            start = self.number
            self._face(next((ply for ply in plies if ply >= start), plies[0]))
        return bool(plies)

    def face_the_losing_move(self) -> None:
        """Or, if none is known, go to the end."""
        self.go_to(len(self.match.moves))
        if (ply := self.judgement.decisive_ply()) is not None:
            self._face(ply)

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


def review_in(session: Session, game: Game) -> Review:
    return Review(game, session.store.judgements)


class Exploration(Review):
    """The review of a game that the reader makes up, by moving for both sides. It is not stored."""

    def __init__(self, match: Match) -> None:
        super().__init__(Game("", datetime.now(UTC), match), None)
        self.go_to(len(match.moves))

    def try_move(self, cell: int) -> None:
        super().try_move(cell)
        if self.is_trying:  # That line becomes the game.
            self.match = self.judgement.match = self.shown
            self.learn([])
            self.go_to(len(self.match.moves))
