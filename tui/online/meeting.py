"""Hosting a game, and joining one. The network's library is imported only then."""

from engine.rules.game import Rules
from tui.game.session import Session
from tui.online.friend import Friend, Hosting
from tui.online.invitation import Invitation
from tui.online.messages import checked_name


def host(session: Session, hosting: Hosting) -> None:
    from tui.online.host_link import HostLink

    name = checked_name(session.options.player)
    session.hang_up()  # An earlier link may have the port.
    link = HostLink(name, lambda: session.wake(), hosting.address, hosting.port)
    _wait_for(Friend(session, link, hosting), session, hosting.board)


def join(session: Session, invitation: Invitation) -> None:
    from tui.online.guest_link import GuestLink

    link = GuestLink(checked_name(session.options.player), lambda: session.wake(), invitation)
    _wait_for(Friend(session, link, None), session, None)


def _wait_for(friend: Friend, session: Session, board: Rules | None) -> None:
    session.wait_for(friend, friend.empty_match(board or session.options.board, friend.side))
