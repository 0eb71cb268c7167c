"""What play needs to know of a person on another machine. `tui/online` has the rest."""

from typing import Protocol

from engine.rules.game import Side


class Friend(Protocol):
    name: str
    """Blank until they have met."""
    side: Side
    invitation: str
    """The line that they join with. It is blank if they are the host."""
    is_connected: bool
    has_a_game: bool
    we_want_rematch: bool
    they_want_rematch: bool
    ended: str
    """Why the link is gone for good."""

    def hear(self) -> None:
        """Act on all that the link has reported. Call it on the session's own thread."""

    def send_game(self) -> None:
        """Tell them how the game in play stands."""

    def offer_a_rematch(self) -> None: ...

    def close(self) -> None: ...
