"""The statistics as last read, and which board's rating is being looked at."""

from engine.opponents.ladder import Rung
from engine.opponents.rating import Rating
from engine.rules.game import Rules
from engine.rules.notation import parse_board
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.statistics import Statistics
from storage.store import Store
from tui.game.options import PRESETS, cycled
from tui.game.standing import ladder_of
from tui.game.training import Progress, Training


class StatisticsView:
    """If the database cannot be read, they are empty, and `error` says why."""

    def __init__(self, store: Store, names: list[str], player: str) -> None:
        self._store, self._names = store, names
        self.has_names = any(names)
        self.player = player if self.has_names else None
        """Whose they are. None is everyone, which is all there is until somebody gives a name."""
        self.stats = Statistics()
        self.error: DatabaseError | None = None
        self.board: Rules | None = None
        self.puzzles: Progress | None = None
        """None until `catch_up` has counted them."""
        self.reload()

    @property
    def one_player(self) -> str | None:
        """Whose ratings and ladders are shown. Everyone together has none."""
        return self.player if self.has_names else ""

    def reload(self) -> None:
        self.ratings: dict[Rules, list[Rating]] = {}
        try:
            self.stats, self.error = self._store.statistics(self.player), None
            if self.one_player is not None:
                self.ratings = self._store.ratings.of(self.one_player, self.stats.totals)
        except DatabaseError as error:
            self.stats, self.error = Statistics(), error
        if self.board not in self.ratings:
            self.board = max(
                self.ratings, key=lambda board: self.ratings[board][-1].games, default=None
            )

    def ladders(self) -> dict[Rules, list[Rung]]:
        if (player := self.one_player) is None:
            return {}
        boards = map(parse_board, (*PRESETS, *self.stats.by_board))
        return {board: ladder_of(player, board, self.stats.totals) for board in boards}

    def next_player(self) -> None:
        """`reload` then reads theirs."""
        self.player, self.puzzles = cycled([*self._names, None], self.player), None

    def next_board(self) -> None:
        self.board = cycled([*self.ratings], self.board)

    def catch_up(self, budget: Budget) -> tuple[bool, Progress]:
        """Work on the backlog, and say whether any game was judged. Any thread may call this."""
        training = Training(self._store, self.player)
        return training.judge_waiting_games(budget) > 0, training.progress()
