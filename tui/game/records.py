"""Changing what is stored: players, past games and resets.

Each function raises a DatabaseError if its change cannot be made just now.
"""

from engine.errors import RuleError
from storage.rows import Entry
from tui.game.session import Session


def rename_player(session: Session, old: str, new: str) -> None:
    """If `new` is taken, the two become one."""
    is_playing = old in session.match.people
    if session.friend and is_playing:
        raise RuleError("that player is in a game with a friend just now")
    namesake = session.preferences.namesake(new, but_for=old)
    session.preferences.rename_player(old, new if namesake is None else namesake)
    if namesake is None:
        session.match = session.match.renamed(old, new)
    elif is_playing:
        session.drop_game()


def remove_player(session: Session, name: str) -> None:
    session.preferences.remove_player(name)
    if name in session.match.people:
        session.drop_game()


def delete_game(session: Session, entry: Entry) -> None:
    session.keeper.change_history(lambda store: store.history.remove(entry))
    if session.game and entry.id == session.game.id:
        session.drop_game()


def erase_history(session: Session) -> None:
    session.keeper.change_history(lambda store: store.resets.erase_history())
    session.drop_game()


def reset(session: Session, name: str | None = None) -> None:
    session.keeper.change_history(lambda store: store.resets.add(name))


def undo_reset(session: Session, name: str | None = None) -> None:
    session.keeper.change_history(lambda store: store.resets.undo(name))
