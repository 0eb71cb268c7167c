from engine import parse_board
from storage import statistics
from tests.support import CAT, O_WINS, X_WINS, json_lines, match_of, save

BOARD = parse_board("3x3")


def test_only_finished_games_without_help_against_a_rated_opponent_since_the_reset_count(store):
    save(store, X_WINS)
    store.resets.add("")
    save(
        store,
        *(CAT, O_WINS, "a1", match_of(X_WINS, assisted=True), match_of(X_WINS, o="human")),
        *(match_of(X_WINS, o="bot.py"), match_of(X_WINS, names=("Ann", ""))),
        *(match_of("a1", board="ultimate").resign(), match_of("a1", board="5x5k4")),
    )
    [stats] = json_lines("stats", "--json", "--player", "")
    counts = {name: (each["games"], each["provisional"]) for name, each in stats["ratings"].items()}
    assert counts == {"3x3k3": (2, True), "ultimate": (1, True)}
    *_, before, now = store.statistics.career("", BOARD).ratings
    assert stats["ratings"]["3x3k3"]["rating"] == now.points < before.points
    assert "ratings" not in json_lines("stats", "--json")[0]


def test_the_oldest_games_of_a_long_history_are_counted_but_not_read(store, monkeypatch):
    monkeypatch.setattr(statistics, "LATEST_GAMES", 3)
    save(store, X_WINS, O_WINS, *[match_of(X_WINS, o="level1")] * 3)
    over_time = store.statistics.career("", BOARD).ratings
    assert store.statistics.career("", BOARD).ladder.climbed == 2
    assert ([each.games for each in over_time], sorted(over_time)) == ([2, 3, 4, 5], over_time)
