"""A board on which the reader moves for both sides, or pastes a game to have it reviewed."""

from textual.content import Content

from engine.errors import GameError
from engine.games import MAIN_GAMES
from engine.rules.match import Match
from tui.fullscreen.screens.review import ReviewScreen
from tui.game.aim import keypads_of
from tui.game.reviewing import Review, exploration
from tui.game.session import Session


class ExploreScreen(ReviewScreen):
    HEADING = "Explore"

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session, exploration(match))

    def status_lines(self) -> Content:
        if self.review.shown.moves:
            return super().status_lines()
        how = (
            "press a number" if keypads_of(self.review.shown.position) else "type a cell, like c3,"
        )
        words = f"Try moves for both sides: {how} or click."
        return Content.assemble(
            (words, "bold"), ("\nOr paste a game from elsewhere to review it.", "$muted")
        )

    def action_step(self, by: int) -> None:
        if by > 0 or self.review.shown.moves:
            super().action_step(by)

    def action_go_to(self, ply: int) -> None:
        """Go to the start or the end of the line that was tried, since there is no game here."""
        for _ in (*self.review.shown.moves, *self.review.to_come):
            self.action_step(1 if ply else -1)

    def action_go_to_end(self) -> None:
        self.action_go_to(1)

    def refuse_paste(self, text: str, refusal: GameError) -> None:
        """Review pasted text that is no cell's name, since it may be a whole game."""
        from storage.transfer.foreign import names_its_board, read_game

        def review() -> None:
            board = self.review.match.board
            is_stated = board in MAIN_GAMES or names_its_board(text)
            game, note = read_game(text, None if is_stated else board)
            self.app.push_screen(ReviewScreen(self.session, Review(game), None, note))

        self.attempt(review)
