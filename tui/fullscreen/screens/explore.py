"""The review of a game that the reader makes up, by moving for both sides."""

from textual.content import Content

from engine.games import MAIN_GAMES, kind_of
from engine.review.study import Study
from tui.fullscreen.screens.review import ReviewScreen
from tui.fullscreen.screens.review_marks import Marks, every_ending
from tui.game.options import cycled
from tui.game.reviewing import Exploration, Review
from tui.game.session import Session


class ExploreScreen(ReviewScreen):
    """It opens on the game in play or, if that has not begun or has ended, on an empty board."""

    HEADING = "Explore"

    def __init__(self, session: Session) -> None:
        match = session.match if session.is_under_way else session.match.rewound(0)
        self._boards = list(dict.fromkeys([*MAIN_GAMES, match.board]))
        super().__init__(session, Exploration(match), self._on_another_board)
        self.board.aim.takes_letters = True

    def _on_another_board(self, by: int) -> Review:
        board = cycled(self._boards, self.review.match.board, by)
        return Exploration(self.session.next_match(board))

    def facts(self) -> tuple[str, ...]:
        return (self.review.match.board.title,)

    def opening_words(self) -> Content:
        how = "type a cell, like c3," if self.board.aim.letters_wait else "press a number"
        words = f"Try moves for both sides: {how} or click."
        return Content.assemble((words, "bold"), (" ← takes one back.", "$muted"))

    def marks(self, study: Study) -> Marks:
        is_solved = kind_of(self.review.match.board).is_solved
        return every_ending(study, self.board.aim.digits) if is_solved else super().marks(study)
