"""Telling the news of an online friend, while the person may be typing."""

import sys
from collections.abc import Callable
from threading import Condition, Event, Thread

from engine.wording import sentence
from tui.game.friend import Friend
from tui.game.session import Session
from tui.online import wording as online
from tui.plain.narrator import Narrator
from tui.plain.talk import move_aloud, say
from tui.plain.words import IN_A_GAME, command_for
from tui.wording.prompts import TYPED


class Hearing:
    def __init__(self, session: Session, narrator: Narrator) -> None:
        self._session, self._narrator = session, narrator
        self._listener = Listener(self.hear)
        session.wake = self._listener.wake
        self._link_lines: list[str] = []
        """The lines that were last printed about the link to the friend."""

    def meet(self, friend: Friend) -> None:
        """Wait until there is a line to send to the friend, or a game to play."""
        self.hear()
        self._listener.wait_for(lambda: friend.invitation or friend.has_a_game or friend.ended)
        if friend.ended and not friend.has_a_game:
            raise ConnectionError("could not join the game")

    def read_line(self, friend: Friend) -> str:
        """Read a line in an online game.

        Lines that come through a pipe wait for their turn, as they do against the computer.
        """

        def is_my_turn() -> bool:
            return bool(friend.ended) or not (
                self._session.awaits_opponent or "us" in friend.rematch_wanted_by
            )

        try:
            words = self._listener.read_line()
        except EOFError:
            self._listener.wait_for(
                lambda: is_my_turn() or not friend.is_connected or sys.stdin.isatty()
            )
            raise
        action = command_for(IN_A_GAME, words)
        if not sys.stdin.isatty() and words and action in (None, "new_game"):
            self._listener.wait_for(is_my_turn)
        return words

    def hear(self) -> None:
        session, friend = self._session, self._session.friend
        if friend is None:
            return
        before, earlier_game = session.match, session.game if friend.has_a_game else None
        if friend.hear() and session.options.bell == "on" and sys.stdout.isatty():
            print("\a", end="")
        lines = [*online.link_lines(friend), online.rematch(friend, TYPED)]
        *link, rematch = ["" if line in self._link_lines else line for line in lines]
        self._link_lines = lines
        say(*link, *map(sentence, session.complaints))
        session.complaints = []
        is_same_game = earlier_game and session.game and earlier_game.id == session.game.id
        if friend.has_a_game and not is_same_game:
            self._narrator.introduce()
        elif friend.has_a_game and session.match != before:
            say(move_aloud(session.match) if session.match.moves != before.moves else "")
            self._narrator.carry_on()
        say(rematch)


class Listener:
    """A thread that handles a friend's news, but only while the main thread waits.

    At all other times, the main thread has the session to itself.
    """

    def __init__(self, hear: Callable[[], None]) -> None:
        self._hear, self._turn, self._has_news = hear, Condition(), Event()
        self.wake = self._has_news.set
        self._turn.acquire()
        Thread(target=self._listen, daemon=True).start()

    def wait_for(self, is_so: Callable[[], object]) -> None:
        sys.stdout.flush()
        self._turn.wait_for(is_so)

    def read_line(self) -> str:
        self._turn.release()
        try:
            return input().strip().lower()
        finally:
            self._turn.acquire()

    def _listen(self) -> None:
        while self._has_news.wait():
            self._has_news.clear()
            with self._turn:
                self._hear()
                sys.stdout.flush()
                self._turn.notify_all()
