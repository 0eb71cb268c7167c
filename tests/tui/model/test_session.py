import pytest
from sqlalchemy import event

from engine.errors import RuleError
from engine.search.budget import Budget
from storage import history
from storage.database import Database
from storage.settings import save_settings
from storage.totals import load_totals
from tests.support import CAT, X_WINS, locked, match_of, read_only, store, stored_matches
from tui import scorekeeper
from tui.model.options import Options
from tui.model.session import Session, find_reply


def start(database, seed=None, **flags):
    return Session(Database(database.path), {"opponent": "human"} | flags, seed)


def play(session, *cells):
    for cell in cells:
        session.play(cell)


def reply(session):
    session.accept_reply(session.match, find_reply(session.match, Budget()))


def stored_moves(database):
    return sorted(match.moves for match in stored_matches(database))


def test_an_empty_board_is_not_stored_and_each_move_is(database):
    session = start(database)
    session.new_game()
    assert stored_moves(database) == []
    for count, cell in enumerate((4, 0, 8), 1):
        session.play(cell)
        assert stored_moves(database) == [(4, 0, 8)[:count]]


def test_an_interrupted_game_resumes_and_one_that_was_left_does_not(database):
    play(start(database), 4, 0)
    second = start(database)
    assert (second.resumed, second.match.moves) == (True, (4, 0))
    second.new_game()
    assert (start(database).match.moves, stored_moves(database)) == ((), [(4, 0)])
    assert not load_totals(database)


def test_flags_for_another_kind_of_game_let_the_interrupted_one_wait(database):
    play(start(database), 4)
    assert start(database, board_name="4x4k4").match.board.name == "4x4k4"
    assert start(database).match.moves == (4,)


def test_a_seed_repeats_a_game(database):
    def game(seed):
        session = start(database, seed, opponent="random", side="o")
        while not session.match.result:
            if session.match.computer_to_move:
                reply(session)
            else:
                session.play(session.match.position.legal_moves[0])
        return session.match.moves

    assert game(1) == game(1) != game(2)


def test_nobody_moves_for_the_computer_and_a_stale_reply_is_dropped(database):
    session = start(database, opponent="perfect")
    session.play(4)
    with pytest.raises(RuleError, match="computer's turn"):
        session.play(0)
    asked, choice = session.match, find_reply(session.match, Budget())
    session.new_game()
    session.play(4)
    session.accept_reply(asked, choice)
    assert session.match.moves == (4,)


def test_sides_alternate_across_games_and_runs(database):
    store(database, X_WINS)
    save_settings(database, {"side": "alternate"})
    session, sides = start(database, opponent="casual"), []
    for _ in range(3):
        sides.append(session.match.person)
        session.new_game()
    assert sides == ["o", "x", "o"]


def test_remembered_options_that_make_no_sense_are_passed_over(database):
    save_settings(database, {"theme": "plaid", "board_name": "99", "new": "1", "digits": "numpad"})
    assert Session(database).options == Options(digits="numpad")


def test_an_opponent_and_a_board_that_clash_give_way_to_the_flag(database):
    save_settings(database, {"board_name": "5x5k4"})
    assert Session(database, {"opponent": "classic"}).match.board.name == "3x3k3"
    save_settings(database, {"board_name": "3x3k3", "opponent": "classic"})
    assert Session(database, {"board_name": "5x5k4"}).match.opponent == "perfect"


def test_two_copies_of_one_unfinished_game_keep_both_their_moves(database):
    play(start(database), 4)
    one, two = start(database), start(database)
    for first, second in ((0, 8), (1, 7)):
        one.play(first)
        two.play(second)
    assert stored_moves(database) == [(4, 0, 1), (4, 8, 7)]


def test_a_copy_that_leaves_a_shared_game_does_not_disturb_the_other(database):
    one = start(database)
    one.play(4)
    two = start(database)
    one.play(0)
    two.new_game()
    assert stored_moves(database) == [(4, 0)]
    assert history.interrupted(database).id == one.game.id


def test_a_game_in_play_at_a_reset_counts_when_it_ends(database):
    store(database, CAT)
    session = start(database)
    play(session, 0, 3, 1, 4)
    session.reset()
    session.play(2)
    assert session.score == load_totals(database).two_player == (1, 0, 0)


def test_deleting_the_game_in_play_starts_another(database):
    session = start(database)
    session.play(4)
    session.delete(session.game)
    session.play(0)
    assert stored_moves(database) == [(0,)]


@pytest.mark.parametrize("trouble", [locked, read_only])
def test_play_goes_on_through_trouble_and_is_saved_afterwards(database, trouble):
    session = start(database)
    session.play(0)
    with trouble(database.path):
        play(session, 3, 1, 4, 2)
        session.change_options(session.options._replace(theme="light"))
        session.new_game()
        session.play(8)
        assert session.keeper.trouble
        assert session.score == (1, 0, 0)
    session.keeper.catch_up()
    assert (session.keeper.trouble, session.score) == (None, (1, 0, 0))
    assert stored_matches(database) == [match_of(X_WINS, o="human"), match_of("c3", o="human")]
    assert start(database).options.theme == "light"


def test_a_full_database(database):
    def allow_no_growth(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    session, games = start(database), 0
    event.listen(session.keeper.database._engine, "connect", allow_no_growth)
    while not session.keeper.trouble and games < 1000:
        session.new_game()
        session.play(4)
        games += 1
    assert "full" in session.keeper.trouble.cause
    event.remove(session.keeper.database._engine, "connect", allow_no_growth)
    assert session.keeper.close() is None
    assert history.count(database) == games


def test_games_that_cannot_be_saved_by_the_exit_are_saved_at_the_next_start(database):
    session = start(database)
    session.play(0)
    with read_only(database.path):
        play(session, 3, 1)
        kept_in = session.keeper.close()
        meanwhile = start(database)
        assert meanwhile.keeper.trouble
        assert meanwhile.match.moves == ()  # Not the stored game, which is out of date.
    assert (start(database).match.moves, stored_moves(database)) == ((0, 3, 1), [(0, 3, 1)])
    assert not kept_in.exists()


def set_aside_a_game(database):
    session = start(database)
    session.play(0)
    with read_only(database.path):
        session.play(3)
        return session.keeper.close()


def test_a_set_aside_file_that_outlives_its_recovery_is_not_taken_in_twice(database):
    path = set_aside_a_game(database)
    content = path.read_bytes()
    start(database).play(8)
    path.write_bytes(content)
    start(database)
    assert (stored_moves(database), path.exists()) == ([(0, 3, 8)], False)


def test_erasing_takes_set_aside_games_too(database):
    session = start(database)
    set_aside_a_game(database)
    session.erase_history()
    start(database)
    assert stored_moves(database) == []


def test_options_and_totals_that_were_locked_at_the_start_arrive_later(database, monkeypatch):
    monkeypatch.setattr(scorekeeper, "PATIENCE_AT_START", 0)
    store(database, X_WINS)
    save_settings(database, {"digits": "numpad"})
    with locked(database.path):
        session = start(database, opponent="casual")
    session.keeper.catch_up()
    assert (session.options.digits, session.score) == ("numpad", (1, 0, 0))


def test_with_no_folder_for_the_database_games_wait_in_the_users_own(tmp_path, own_home):
    (tmp_path / "folder").write_text("in the way")
    database = Database(tmp_path / "folder" / "games.db")
    session = start(database)
    session.play(4)
    assert session.keeper.close().is_relative_to(own_home)
    (tmp_path / "folder").unlink()
    assert start(database).match.moves == (4,)


def test_a_database_that_is_deleted_in_mid_game_is_made_again(database):
    session = start(database)
    session.play(4)
    database.path.unlink()
    session.play(0)
    assert stored_moves(database) == [(4, 0)]
