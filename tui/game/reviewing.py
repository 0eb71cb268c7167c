"""Walking through a game: where the reader is, what they have been told, and what they try."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from engine.puzzles.lessons import Lesson, lesson_on
from engine.review.comments import Comment, Judgement
from engine.review.explanation import Explanation, explain
from engine.review.remarks import remark_on
from engine.rules.game import canonical_form
from engine.rules.match import Match
from engine.search.budget import Budget
from storage.rows import Game
from tui.game.analysing import Opinion
from tui.game.judging import judgement_of, judging
from tui.game.session import Session


def would_give_away(match: Match) -> bool:
    """Whether a review would count as help, because the game is unfinished and unassisted."""
    return not match.result and not match.assisted


def judging_in(session: Session, game: Game, budget: Budget) -> Iterator[Judgement]:
    return judging(session.store, game, budget)


def judgement_in(session: Session, game: Game, budget: Budget) -> Judgement:
    return judgement_of(session.store, game, budget)


class Review:
    """A reader's place in a game. The board shows `ply` moves of it, and then any side line."""

    def __init__(self, game: Game, judgement: Judgement | None = None) -> None:
        self.game, self.match = game, game.match
        self.judgement = judgement or Judgement.blank(game.match)
        self.opinions: dict[tuple[int, ...], Opinion] = {}
        """What the engine thinks of each line that was tried, by its moves."""
        self.at_stake: dict[Game, str] = {}
        """The unfinished games that can still be rated, each with its position's canonical form."""
        self._revealed: set[int] = set()
        self.go_to(len(game.match.moves))

    def go_to(self, ply: int) -> None:
        self.ply = max(0, min(ply, len(self.match.moves)))
        self.shown = self.match.rewound(self.ply)
        self.to_come: tuple[int, ...] = ()
        """The moves of the side line that are not on the board yet."""
        self.is_trying = False
        """Whether the side line is the reader's own, and not the judge's."""
        self.line_shown: Literal["better", "played", None] = None
        """Which of the judge's two lines is the side line, if either is."""

    @property
    def has_a_side_line(self) -> bool:
        return bool(self.to_come) or len(self.shown.moves) > self.ply

    @property
    def opinion(self) -> Opinion:
        return self.opinions.get(self.shown.moves, Opinion())

    @property
    def _tried(self) -> set[str]:
        """The canonical forms of the positions that the reader's own line has passed through."""
        return {*map(canonical_form, self.shown.positions[self.ply :])} if self.is_trying else set()

    @property
    def games_at_stake(self) -> list[Game]:
        """The unfinished games in which the engine's opinion of this line would be help."""
        tried = self._tried
        return [game for game, shape in self.at_stake.items() if shape in tried]

    @property
    def is_withheld(self) -> bool:
        """Whether the engine's opinion would be help, or would give a hidden answer away."""
        if not self.is_trying:
            return False
        hidden = {canonical_form(self.match.positions[ply]) for ply in self.hidden}
        return bool(self.games_at_stake or hidden & self._tried)

    def ask(self) -> None:
        """Start a line of the reader's own from this position, for the engine to analyse."""
        self.to_come, self.is_trying, self.line_shown = (), True, None

    def step(self, by: int) -> None:
        shown = self.shown
        if by < 0 and len(shown.moves) > self.ply:
            self.shown = shown.rewound(len(shown.moves) - 1)
            self.to_come = (shown.moves[-1], *self.to_come)
        elif by > 0 and self.to_come and not shown.result:
            self.shown, self.to_come = shown.play(self.to_come[0]), self.to_come[1:]
        elif by < 0 or not self.has_a_side_line:
            self.go_to(self.ply + by)

    def try_move(self, cell: int) -> None:
        expected = self.to_come if self.has_a_side_line else self.match.moves[self.ply :]
        if expected[:1] == (cell,):
            self.step(1)
        else:
            self.shown = self.shown.play(cell)
            self.ask()

    @property
    def slip(self) -> Comment | None:
        """The comment on the game's next move, if that is a mistake or a missed win."""
        return None if self.is_trying else self.judgement.slips().get(self.ply)

    @property
    def remark(self) -> str:
        """The remark on the game's next move, if that has one."""
        return "" if self.is_trying else self.remark_at(self.ply)

    def remark_at(self, ply: int) -> str:
        comments = self.judgement.comments
        comment = comments[ply] if ply < len(comments) else None
        if comment is None or comment.is_a_slip or ply < self.match.opening:
            return ""
        return remark_on(self.match.positions[ply], self.match.moves[ply])

    @property
    def moments(self) -> list[int]:
        """The plies of all the moves about which there is something to say."""
        comments = self.judgement.moves_of(None)
        return [ply for ply in comments if comments[ply].is_a_slip or self.remark_at(ply)]

    @property
    def hidden(self) -> list[int]:
        """The people's key moments whose better move is still hidden from the reader."""
        match = self.match
        moments = (ply for ply in self.judgement.key_moments if ply not in self._revealed)
        return [ply for ply in moments if match.seat(match.positions[ply].turn).is_person]

    @property
    def is_a_question(self) -> bool:
        return self.slip is not None and self.ply in self.hidden

    def reveal(self) -> None:
        self._revealed.add(self.ply)

    def show_why(self) -> None:
        """Lay out the better line or, if that is there already, what follows the game's move."""
        slip, was_better = self.slip, self.line_shown == "better"
        self.reveal()
        self.go_to(self.ply)
        if slip and was_better:
            self.line_shown, self.to_come = "played", (self.match.moves[self.ply], *slip.refutation)
        elif slip:
            self.line_shown, self.to_come = "better", slip.better_line

    def explanation(self, ply: int) -> Explanation:
        return explain(
            self.match.positions[ply], self.match.moves[ply], self.judgement.slips()[ply]
        )

    def lesson(self) -> Lesson | None:
        """Return the lesson on the slip in view or, away from any, on the turning point."""
        ply = self.ply if self.slip else self.judgement.turning_point
        cause = None if ply is None else self.explanation(ply).cause
        return cause and lesson_on(self.match.board, cause.to_learn(self.match.board))

    def go_to_next(self, plies: list[int], by: int = 1) -> bool:
        """Go to the next or the previous of these, wrapping round, if there are any."""
        ahead = [ply for ply in plies[::by] if (ply - self.ply) * by > 0]
        for ply in (ahead or plies[::by])[:1]:
            self.go_to(ply)
        return bool(plies)

    def go_to_the_story(self) -> None:
        """Go to the turning point or, once it is clear that there is none, to a key moment."""
        if (ply := self.judgement.turning_point) is not None:
            self.go_to(ply)
        elif self.judgement.is_whole:
            self.go_to_next(self.hidden or self.judgement.key_moments)

    def retry_point(self) -> Match:
        """Return the line on the board or, if that has ended, a person's last turn in it."""
        line = self.shown
        if not line.drawn_if_dead().result:
            return line
        while line.moves and (line.drawn_if_dead().result or line.computer_to_move):
            line = line.rewound(len(line.moves) - 1)
        return line


def exploration(match: Match) -> Review:
    """Return the review of an empty game, with these moves as a line that is being tried."""
    review = Review(Game("", datetime.now(UTC), match.rewound(0)))
    review.shown, review.is_trying = match.rewound(len(match.moves)), True
    return review
