"""Hosting a game or joining one. The network's library is imported only then."""

from functools import partial

from engine.rules.game import Rules
from tui.game.session import Session
from tui.menus.games import games_menu
from tui.menus.menu import Ask, Item, Menu


def online_menu(session: Session) -> Menu:
    games = partial(games_menu, session.options.board, partial(host_on, session))
    asking = Ask("Type or paste the invitation", partial(_join, session), is_name=False)
    items = [
        Item("Host", "Choose a game, and get a line to send them.", games),
        Item("Join", "Type the line that they sent you.", lambda: asking),
    ]
    return Menu("Play a friend on another computer", items)


def host_on(session: Session, board: Rules) -> None:
    from tui.online.friend import Hosting, host

    host(session, Hosting(board))


def _join(session: Session, text: str) -> None:
    from tui.online.friend import join
    from tui.online.invitation import parse_invitation

    join(session, parse_invitation(text))
