from engine.opponents.rating import LEAST_DEVIATION
from storage import statistics
from tests.support import CAT, O_WINS, X_WINS, career_of, json_lines, match_of, run_sql, save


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
    *_, before, now = career_of(store).ratings
    assert stats["ratings"]["3x3k3"]["rating"] == now.points < before.points
    assert "ratings" not in json_lines("stats", "--json")[0]


def test_the_oldest_games_of_a_long_history_are_counted_but_not_read(store, monkeypatch):
    monkeypatch.setattr(statistics, "LATEST_GAMES", 3)
    save(store, match_of(X_WINS, o="level2"), O_WINS, *[match_of(X_WINS, o="level1")] * 3)
    over_time = career_of(store).ratings
    assert career_of(store).ladder.climbed == 2
    assert ([each.games for each in over_time], sorted(over_time)) == ([2, 3, 4, 5], over_time)


def test_a_rating_goes_by_when_games_ended_and_not_by_when_they_were_stored(store):
    save(store, X_WINS, O_WINS)
    run_sql(store.path, "UPDATE games SET ended = 1000 - number")
    start, after_the_loss, after_the_win = career_of(store).ratings
    assert start.exact > after_the_loss.exact < after_the_win.exact


def test_a_rating_never_becomes_so_sure_that_it_stops_following_the_player(store):
    save(store, *[X_WINS, O_WINS] * 100)
    assert career_of(store).rating.variance == LEAST_DEVIATION**2
