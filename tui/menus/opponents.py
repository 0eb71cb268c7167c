"""Choosing an opponent for one game: from its ladder, from the other computers, or a friend."""

from collections.abc import Callable
from functools import partial

from engine.errors import RuleError
from engine.games import kind_of
from engine.opponents.ladder import AUTO
from engine.opponents.roster import COMPUTERS, plays_on
from engine.opponents.starts import EMPTY, EVEN, has_even_starts, usual_start
from engine.rules.game import Rules
from engine.rules.match import HUMAN
from engine.rules.names import GUEST, same_name
from tui.game.options import ALTERNATE
from tui.game.session import Session
from tui.game.switching import start_game
from tui.menus.games import ask_to_join, games_menu, host_on
from tui.menus.menu import Ask, Item, Menu, grouped, one_of
from tui.menus.players import player_items
from tui.wording.narration import opponent_title
from tui.wording.progress import badge, ladder_rule

KEYS = {"Perfect": "p", "Master": "mp", "Classic": "k"}
"""The keys that choose the rungs that are not levels. A level is chosen by its number."""
CLIMB = "Always the next level"
FRIENDS_LISTED = 4
SIDES = {
    "x": ("You start", "You play X."),
    "o": ("They start", "You play O."),
    ALTERNATE: ("Take turns", "You start one game, and they start the next."),
}
FIRST_MARKS = {
    EMPTY: ("Empty board", "Whoever starts on an empty board has the better chances."),
    EVEN: ("Even start", "A few marks are given, so that neither side starts ahead."),
}


def new_game_menu(session: Session) -> Menu:
    return games_menu(session.options.board, lambda board: Opponents(session, board).ladder())


class Opponents:
    """The menus for choosing an opponent on one board. Nothing changes until the last choice."""

    def __init__(self, session: Session, board: Rules) -> None:
        self._session, self._board, self._options = session, board, session.options
        self._ladder, self._scores = session.standing.ladder(board), session.standing.scores(board)
        self._side_chosen: str | None = None

    def ladder(self) -> Menu:
        rungs = self._ladder.rungs[::-1]
        items = [
            self._computer(rungs[0])._replace(group="Ladder"),
            *map(self._computer, rungs[1:]),
            Item("A friend", "", self._friends, "f", "Two people take turns.", group="Or"),
            Item("Others", "", self._others, "o", "Computers who are not on the ladder."),
            self._side("side", self.ladder),
            *([self._first_marks()] if has_even_starts(self._board) else []),
        ]
        heading = f"{self._board.title}: against whom?"
        return Menu(heading, items, rungs.index(self._ladder.next), ladder_rule(self._board))

    def everyone(self) -> list[Item]:
        """Return every opponent in one list: the ladder, the friends, and then the others."""
        rival = self._options.rival
        names = sorted(self._other_players(), key=lambda name: name != rival)[:FRIENDS_LISTED]
        if not same_name(self._options.player, GUEST):
            names = [GUEST, *(name for name in names if name != GUEST)]
        here = "Take turns at this keyboard."
        by_name = f"{here} Type their name, so that they get a score of their own."
        online = "They play on their own computer. You get a line to send them."
        joining = "Type the line that a friend has sent you."
        friends = [
            *(
                Item(_title_of(name), "", partial(self._start, HUMAN, name), note=here)
                for name in names
            ),
            Item("A friend by name", "", self._ask_for_a_name, note=by_name),
            Item("A friend online", "", self._host, note=online),
            Item("Join a friend", "", partial(ask_to_join, self._session), note=joining),
        ]
        ladder = [*map(self._computer, self._ladder.rungs)]
        return grouped({"Ladder": ladder, "Friends": friends, "Others": self._others().items})

    def title_of_the_usual(self) -> str:
        """Return the title of the opponent to offer first: the present one, or else the next."""
        opponent, rival = self._options.opponent, self._options.rival
        if opponent == HUMAN:
            return _title_of(rival or GUEST)
        if opponent == AUTO:
            return CLIMB
        is_same_game = self._board == self._session.match.board
        return opponent_title(opponent if is_same_game else self._ladder.next, self._board)

    def side_against(self, is_a_person: bool) -> str:
        return self._options.side_with_rival if is_a_person else self._options.side

    def take_side(self, side: str) -> None:
        """Choose the side for whichever opponent is then started."""
        self._side_chosen = side

    def start_against(self, title: str) -> str:
        """Return how a game would start against the opponent who has this title in the list."""
        names = {opponent_title(name, self._board): name for name in COMPUTERS}
        name = self._ladder.next if title == CLIMB else names.get(title, HUMAN)
        return self._options.start or usual_start(self._board, name)

    def take_start(self, start: str) -> None:
        """Choose how the game starts, for every opponent from now on."""
        self._options = self._options.updated({"start": start})

    def _first_marks(self) -> Item:
        def choose(start: str) -> Menu:
            self.take_start(start)
            return self.ladder()

        choices = partial(one_of, "The first marks", FIRST_MARKS, self._options.start, choose)
        return Item("The first marks", "An empty board, or an even start.", choices, "e")

    def _host(self) -> None:
        host_on(self._session, self._board, "o" if self._side_chosen == "o" else "x")

    def _other_players(self) -> list[str]:
        names = self._session.preferences.names()
        return [name for name in names if name not in ("", self._options.player)]

    def _ask_for_a_name(self) -> Ask:
        return Ask("Their name", self._play_by_name)

    def _play_by_name(self, name: str) -> None:
        preferences = self._session.preferences
        if same_name(name, self._options.player):
            raise RuleError("that is your own name")
        if not (known := preferences.namesake(name)):
            preferences.add_player(name)
        self._start(HUMAN, known or name)

    def _others(self) -> Menu:
        names = [
            name
            for name in (*COMPUTERS, *self._session.programs)
            if name not in self._ladder.rungs and plays_on(name, self._board)
        ]
        note = "Each new game is against your next opponent on the ladder."
        following = Item(CLIMB, "", partial(self._start, AUTO), note=note)
        return Menu("Other opponents", [*map(self._computer, names), following])

    def _computer(self, name: str) -> Item:
        title = opponent_title(name, self._board)
        keys = KEYS.get(title, title[-1]) if name in self._ladder.rungs else ""
        figures, score = kind_of(self._board).opponents.get(name), self._scores.get(name)
        record = "You have won {:,}, drawn {:,} and lost {:,}.".format(*score) if score else ""
        return Item(
            title,
            f"Rated {figures.rating}. {record}".strip() if figures else record,
            partial(self._start, name),
            keys + ("c" if name == self._ladder.next else ""),
            COMPUTERS[name].described_on(self._board) if name in COMPUTERS else "Your own program.",
            badge=badge(self._ladder, name),
        )

    def _friends(self) -> Menu:
        names = self._other_players()
        if not self._session.preferences.namesake(GUEST):
            names.append(GUEST)
        items = [
            *player_items(names, self._options.rival, partial(self._start, HUMAN)),
            Item("Someone new", "Type their name.", self._ask_for_a_name),
            Item("Someone far away", "They play on their own computer.", self._host),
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
        option = "side_with_rival" if opponent == HUMAN else "side"
        options = self._options.updated({option: self._side_chosen} if self._side_chosen else {})
        start_game(
            self._session,
            board_name=self._board.name,
            opponent=opponent,
            rival=options.rival if rival is None else rival,
            side=options.side,
            start=options.start,
            side_with_rival=options.side_with_rival,
        )


def _title_of(friend: str) -> str:
    return "A friend here" if friend == GUEST else friend
