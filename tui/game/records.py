"""Changing what is stored: players, past games and resets.

Each function raises a DatabaseError if its change cannot be made just now.
"""

from collections.abc import Callable
from dataclasses import replace

from engine.rules.game import Rules
from storage.rows import Entry, Game
from storage.store import Store
from tui.game.session import Session
from tui.game.standing import forfeited_if_lost


def rename_player(session: Session, old: str, new: str) -> None:
    """Rename a player. If the name `new` is taken, the two players are merged."""
    is_playing, namesake = old == session.options.player, session.preferences.namesake(new, old)
    _change(session, lambda store: store.players.add(old))  # A flag's player may have no row.
    _change(session, lambda store: store.players.rename(old, new))
    if namesake:
        _go_on_without(session, old, namesake)
    elif is_playing:
        session.preferences.change({"player": new})


def remove_player(session: Session, name: str) -> None:
    others = [each for each in session.preferences.names() if each != name]
    _change(session, lambda store: store.eraser.remove_player(name))
    _go_on_without(session, name, "", *others[:1])


def _go_on_without(session: Session, name: str, heir: str, next_player: str = "") -> None:
    is_playing = name == session.options.player
    session.preferences.follow({name: heir})
    session.keeper.settings = session.store.settings.load()
    if is_playing:
        session.preferences.switch_to(heir or next_player)
    if name in session.match.players:
        _drop_game(session)


def delete_game(session: Session, entry: Entry) -> None:
    _change(session, lambda store: store.history.remove(entry))
    session.standing.forget(lambda game: game.id == entry.id)
    if session.game and entry.id == session.game.id:
        _drop_game(session)


def take_help_in(session: Session, game: Game) -> None:
    """Mark an unfinished game as helped, whether or not it is the one in play."""
    if session.game and session.game.id == game.id:
        session.mark_as_assisted()
    else:
        helped = replace(game, match=forfeited_if_lost(game.match))
        _change(session, lambda store: store.history.mark_as_helped(helped))


def erase_history(session: Session, name: str | None = None) -> None:
    _change(session, lambda store: store.eraser.erase_history(name))
    session.standing.forget(lambda game: name in (None, *game.match.players))
    if name in (None, *session.match.players):
        _drop_game(session)


def reset(session: Session, name: str | None = None, board: Rules | None = None) -> None:
    _change(session, lambda store: store.resets.add(name, board))
    session.standing.reset(name, board)


def undo_reset(session: Session, name: str | None = None, board: Rules | None = None) -> None:
    _change(session, lambda store: store.resets.undo(name, board))
    session.standing.undo_reset(name, board)


def _drop_game(session: Session) -> None:
    """Start a new game in place of the one in play, which has been deleted."""
    session.keeper.forget()
    session.new_game()


def _change(session: Session, change: Callable[[Store], object]) -> None:
    session.keeper.change_history(change)
    session.follow_new_names()
    session.standing.note_the_totals()
