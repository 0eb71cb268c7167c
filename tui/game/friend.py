"""What play needs to know of a person on another machine. `tui/online` has the rest."""

from typing import Literal, Protocol

from engine.rules.game import Side


class Friend(Protocol):
    name: str
    """The friend's name, which is blank until the two have met."""
    side: Side
    rematch_wanted_by: set[Literal["us", "them"]]
    ended: str
    """The reason why the link is gone for good, or blank if it is not."""

    @property
    def invitation(self) -> str:
        """The line that the friend joins with. It is blank if they are the host."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def has_a_game(self) -> bool: ...

    def hear(self) -> bool:
        """Handle the link's events on the session's thread. Return whether to ring the bell."""

    def send_game(self) -> None:
        """Send the friend the state of the game in play."""

    def offer_a_rematch(self) -> None: ...

    def close(self) -> None: ...
