"""The statistics as last read, and which board's first moves are being looked at."""

from engine.rules.board import STANDARD
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.statistics import Statistics
from storage.store import Store
from tui.model.options import cycled
from tui.model.training import Progress, Training


class StatisticsView:
    """If the database cannot be read, they are empty, and `error` says why."""

    def __init__(self, store: Store, names: list[str], player: str) -> None:
        self._store, self._names = store, names
        self.has_names = len(names) > 1
        self.player = player if self.has_names else None
        """Whose they are. None is everyone, which is all there is until somebody gives a name."""
        self.stats = Statistics()
        self.error: DatabaseError | None = None
        self.board_name = ""
        self.puzzles: Progress | None = None
        """None until `catch_up` has counted them."""
        self.reload()

    def reload(self) -> None:
        try:
            self.stats, self.error = self._store.statistics(self.player), None
        except DatabaseError as error:
            self.stats, self.error = Statistics(), error
        boards = self.stats.by_board
        if self.board_name not in boards:
            self.board_name = max(
                boards, key=lambda name: boards[name].games, default=STANDARD.name
            )

    def next_player(self) -> None:
        """`reload` then reads theirs."""
        self.player, self.puzzles = cycled([*self._names, None], self.player), None

    def next_board(self) -> None:
        self.board_name = cycled(sorted(self.stats.by_board) or [STANDARD.name], self.board_name)

    def catch_up(self, budget: Budget) -> tuple[bool, Progress]:
        """Work on the backlog, and say whether any game was judged. Any thread may call this."""
        training = Training(self._store, self.player)
        return training.judge_waiting_games(budget) > 0, training.progress()
