"""Choosing an opponent for one game: from its ladder, from the other computers, or a friend."""

from collections.abc import Callable
from functools import partial

from engine.games import kind_of
from engine.opponents.ladder import AUTO
from engine.opponents.roster import COMPUTERS, plays_on
from engine.rules.game import Rules
from engine.rules.match import HUMAN
from engine.rules.names import GUEST
from tui.game.options import ALTERNATE
from tui.game.session import Session
from tui.menus.games import games_menu, host_on
from tui.menus.menu import Ask, Item, Menu, one_of
from tui.menus.players import player_items
from tui.wording.narration import opponent_title
from tui.wording.progress import badge, ladder_rule

KEYS = {"Perfect": "p", "Master": "mp", "Classic": "k"}
"""The keys that choose the rungs that are not levels. A level is chosen by its number."""
SIDES = {
    "x": ("You start", "You play X."),
    "o": ("They start", "You play O."),
    ALTERNATE: ("Take turns", "You swap after each game."),
}


def new_game_menu(session: Session) -> Menu:
    return games_menu(session.options.board, lambda board: Opponents(session, board).ladder())


class Opponents:
    """The menus for choosing an opponent on one board. Nothing changes until the last choice."""

    def __init__(self, session: Session, board: Rules) -> None:
        self._session, self._board, self._options = session, board, session.options
        self._ladder, self._scores = session.standing.ladder(board), session.standing.scores(board)

    def ladder(self) -> Menu:
        rungs = self._ladder.rungs[::-1]
        items = [
            self._computer(rungs[0])._replace(group="Ladder"),
            *map(self._computer, rungs[1:]),
            Item("A friend", "", self._friends, "f", "Two people take turns.", group="Or"),
            Item("Others", "", self._others, "o", "Computers who are not on the ladder."),
            self._side("side", self.ladder),
        ]
        heading = f"{self._board.title}: against whom?"
        return Menu(heading, items, rungs.index(self._ladder.next), ladder_rule(self._board))

    def _others(self) -> Menu:
        names = [
            name
            for name in (*COMPUTERS, *self._session.programs)
            if name not in self._ladder.rungs and plays_on(name, self._board)
        ]
        note = "Each new game is against your next opponent on the ladder."
        following = Item("Always the next", "", partial(self._start, AUTO), note=note)
        return Menu("Other opponents", [*map(self._computer, names), following])

    def _computer(self, name: str) -> Item:
        title = opponent_title(name, self._board)
        keys = KEYS.get(title, title[-1]) if name in self._ladder.rungs else ""
        figures, score = kind_of(self._board).opponents.get(name), self._scores.get(name)
        record = "{:,} won, {:,} drawn, {:,} lost".format(*score) if score else ""
        return Item(
            title,
            f"Rated {figures.rating:<6}{record}".strip() if figures else record,
            partial(self._start, name),
            keys + ("c" if name == self._ladder.next else ""),
            COMPUTERS[name].described_on(self._board) if name in COMPUTERS else "Your own program.",
            badge=badge(self._ladder, name),
        )

    def _friends(self) -> Menu:
        preferences, options = self._session.preferences, self._options
        names = [name for name in preferences.names() if name and name != options.player]
        names += [] if preferences.namesake(GUEST) else [GUEST]

        def play_newcomer(name: str) -> None:
            preferences.add_player(name)
            self._start(HUMAN, name)

        hosting = partial(host_on, self._session, self._board)
        items = [
            *player_items(names, options.rival, partial(self._start, HUMAN)),
            Item("Someone new", "Type their name.", lambda: Ask("Their name", play_newcomer)),
            Item("Someone far away", "They play on their own computer.", hosting),
            self._side("side_with_rival", self._friends),
        ]
        return Menu("Who is your friend?", items)

    def _side(self, option: str, back: Callable[[], Menu]) -> Item:
        def choose(side: str) -> Menu:
            self._options = self._options.updated({option: side})
            return back()

        now = getattr(self._options, option)
        choices = partial(one_of, "Who starts?", SIDES, now, choose)
        return Item("Who starts?", f"{SIDES[now][0]}.", choices, "s")

    def _start(self, opponent: str, rival: str | None = None) -> None:
        options = self._options
        self._session.start_game(
            board_name=self._board.name,
            opponent=opponent,
            rival=options.rival if rival is None else rival,
            side=options.side,
            side_with_rival=options.side_with_rival,
        )
