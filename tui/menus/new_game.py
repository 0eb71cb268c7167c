"""The menus that set up a game: first which game, and then against whom."""

from collections.abc import Callable
from functools import partial

from engine.opponents.levels import LEVELS
from engine.opponents.rating import AUTO, matched_level
from engine.opponents.roster import COMPUTERS, plays_on
from engine.rules.game import Rules
from engine.rules.in_a_row import MAX_SIDE, MIN_SIDE, Board
from engine.rules.match import HUMAN
from engine.rules.names import GUEST
from engine.rules.notation import parse_board, parse_moves, replay
from tui.game.options import ALTERNATE
from tui.game.session import Session
from tui.menus.menu import Ask, Item, Menu, one_of, settings_menu
from tui.online.friend import Hosting
from tui.online.invitation import parse_invitation
from tui.online.meeting import host, join
from tui.wording.narration import game_title, opponent_title, player_title

GAMES = {
    "3x3k3": ("Three in a line wins.", "b2 a1 c1 b1 a3"),
    "ultimate": ("Nine small boards in one.", "e5 d4 b2 e4 e2 f4 h2 g4 a2 b4 d2 c5 i5 h5"),
    "9x9k5": ("Lots of room, on 9×9.", "e5 d5 d4 f6 f4 e4 g3 c6 h2 e6 d6"),
    "4x4k4": ("A little more room.", "b2 c2 c3 b3 a1 d1 d4"),
    "5x5k4": ("Easy to get wrong.", "c3 b2 d2 c2 b4 e1 a5"),
    "6x5k4": ("X can always win here.", "c3 c2 d3 d2 e3 b3 f3"),
    "7x7k5": ("A shorter five in a row.", "d4 c4 c3 d3 e5 e2 f6 g7 b2"),
}
"""One line about each of the presets, and the moves of its picture."""
SIDES = {
    "x": ("You start", "You play X."),
    "o": ("They start", "You play O."),
    ALTERNATE: ("Take turns", "You swap after each game."),
}


class NewGame:
    """Nothing changes until the last choice is made."""

    def __init__(self, session: Session) -> None:
        self._session, self._options = session, session.options
        self._then: Callable[[Rules], Menu | None] = self._opponents

    def online(self) -> Menu:
        def choose_a_game_to_host() -> Menu:
            self._then = self._host
            return self.games()

        def join_with(text: str) -> None:
            join(self._session, parse_invitation(text))

        asking = Ask("Type or paste the invitation", join_with, is_name=False)
        return Menu(
            "Play a friend on another computer",
            [
                Item("Host", "Choose a game, and get a line to send them.", choose_a_game_to_host),
                Item("Join", "Type the line that they sent you.", lambda: asking),
            ],
        )

    def _host(self, board: Rules) -> None:
        host(self._session, Hosting(board))

    def games(self) -> Menu:
        items = []
        for name, (line, moves) in GAMES.items():
            board = parse_board(name)
            picture = replay(board, parse_moves(board, moves))[-1]
            items.append(
                Item(
                    game_title(board),
                    line,
                    partial(self._then, board),
                    note=board.lesson,
                    picture=picture,
                )
            )
        custom = "Choose the columns, the rows, and how many marks in a line win."
        items += [
            Item(
                "Custom",
                "A board of your own size.",
                self._columns,
                note=custom,
                picture=Board(8, 4).start,
            ),
            Item("Settings", "Colours and number keys.", partial(settings_menu, self._session)),
        ]
        now = self._options.board_name
        return Menu("Choose a game", items, [*GAMES].index(now) if now in GAMES else len(GAMES))

    def _columns(self) -> Menu:
        sides, now = range(MIN_SIDE, MAX_SIDE + 1), self._options.board

        def rows(cols: int) -> Menu:
            boards = {count: Board(cols, count) for count in sides}
            return _sizes("How many rows?", "{} rows", boards, now.rows, in_a_line)

        def in_a_line(size: Board) -> Menu:
            lengths = range(MIN_SIDE, max(size.cols, size.rows) + 1)
            boards = {k: Board(size.cols, size.rows, k) for k in lengths}
            return _sizes("How many in a line win?", "{} in a line", boards, size.k, self._then)

        boards = {count: Board(count, now.rows) for count in sides}
        return _sizes(
            "How many columns?", "{} columns", boards, now.cols, lambda size: rows(size.cols)
        )

    def _opponents(self, board: Rules) -> Menu:
        level = opponent_title(matched_level(board, self._session.ratings(board)[-1]))
        items = {
            AUTO: Item(
                "Matched to me",
                f"Follows your rating. Today that is {level}.",
                partial(self._start, board, AUTO),
            ),
            HUMAN: Item(
                "A friend", "Two people take turns at this keyboard.", partial(self._friends, board)
            ),
            **{name: self._computer(board, name)._replace(key=name[-1]) for name in LEVELS},
            "special": Item(
                "Special",
                "Perfect, who plays its best, and some others.",
                partial(self._special, board),
            ),
            "side": self._side("side", partial(self._opponents, board)),
        }
        now = self._options.opponent
        return Menu(
            f"{game_title(board)}: against whom?",
            [*items.values()],
            [*items].index(now) if now in items else 0,
        )

    def _special(self, board: Rules) -> Menu:
        names = [
            name
            for name in (*COMPUTERS, *self._session.programs)
            if name not in LEVELS and plays_on(name, board)
        ]
        now = self._options.opponent
        return Menu(
            "Special opponents",
            [self._computer(board, name) for name in names],
            names.index(now) if now in names else 0,
        )

    def _computer(self, board: Rules, name: str) -> Item:
        line = COMPUTERS[name].described_on(board) if name in COMPUTERS else "Your own program."
        return Item(opponent_title(name), line, partial(self._start, board, name))

    def _friends(self, board: Rules) -> Menu:
        preferences, player = self._session.preferences, self._options.player
        names = [name for name in preferences.names() if name and name != player]
        names += [] if preferences.namesake(GUEST) else [GUEST]
        play = partial(self._start, board, HUMAN)

        def play_newcomer(name: str) -> None:
            preferences.add_player(name)
            play(name)

        items = [
            *(
                Item(
                    player_title(name),
                    "Start at once, with no name to type." if name == GUEST else "",
                    partial(play, name),
                )
                for name in names
            ),
            Item(
                "Someone new",
                "Type their name.",
                lambda: Ask("Your friend's name", play_newcomer),
            ),
            Item(
                "Someone far away", "They play on their own computer.", partial(self._host, board)
            ),
            self._side("side_with_rival", partial(self._friends, board)),
        ]
        now = self._options.rival
        return Menu("Who is your friend?", items, names.index(now) if now in names else 0)

    def _side(self, option: str, back: Callable[[], Menu]) -> Item:
        def choose(side: str) -> Menu:
            self._options = self._options.updated({option: side})
            return back()

        now = getattr(self._options, option)
        return Item(
            "Who starts?",
            f"{SIDES[now][0]}. Choose this to change it.",
            partial(one_of, "Who starts?", SIDES, now, choose),
        )

    def _start(self, board: Rules, opponent: str, rival: str | None = None) -> None:
        options = self._options
        self._session.start_game(
            board_name=board.name,
            opponent=opponent,
            rival=options.rival if rival is None else rival,
            side=options.side,
            side_with_rival=options.side_with_rival,
        )


def _sizes(
    heading: str,
    title: str,
    boards: dict[int, Board],
    now: int,
    then: Callable[[Board], Menu | None],
) -> Menu:
    items = [
        Item(title.format(count), "", partial(then, board), str(count), picture=board.start)
        for count, board in boards.items()
    ]
    return Menu(heading, items, [*boards].index(now))
