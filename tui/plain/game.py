"""The game under `--plain`: a loop that reads a line and obeys it."""

import gc
from contextlib import suppress

from engine.errors import GameError
from engine.wording import sentence
from storage.errors import DatabaseError
from tui.game.session import Session
from tui.plain.commands import Commands
from tui.plain.hearing import Hearing
from tui.plain.narrator import Narrator
from tui.plain.talk import ask


def play_plainly(session: Session) -> int:
    with suppress(EOFError, KeyboardInterrupt):
        _play(session)
    gc.collect()  # A query that Ctrl+C cut short holds its lock until its cursor is collected.
    print("Goodbye.")
    return 0


def _play(session: Session) -> None:
    narrator = Narrator(session)
    hearing = Hearing(session, narrator)
    commands = Commands(session, narrator, hearing)
    print("Cat's Game.")
    commands.action_help()
    if session.friend:
        hearing.meet(session.friend)
    else:
        narrator.tell_score()
        narrator.tell_what_waits()
        narrator.introduce()
    while True:
        try:
            commands.obey(_next_line(session, narrator, hearing))
        except GameError as refusal:
            print(sentence(refusal))
        except DatabaseError as error:
            print(error)


def _next_line(session: Session, narrator: Narrator, hearing: Hearing) -> str:
    if session.trouble:
        narrator.catch_up()
    narrator.tell_trouble()
    if session.friend:
        return hearing.read_line(session.friend)
    return ask("Press Enter to ask it again." if session.failure else narrator.prompt)
