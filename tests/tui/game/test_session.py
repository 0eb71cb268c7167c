from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import event

from engine import parse_board
from engine.errors import RuleError
from engine.rules.match import PERSON, Match
from engine.search.budget import Budget
from engine.solving.solver import solved
from storage.saving import Draft
from storage.store import Store
from tests.support import (
    CAT,
    X_WINS,
    locked,
    match_of,
    read_only,
    remember,
    save,
    stored_matches,
)
from tui.game import records, scorekeeper
from tui.game.history_cursor import HistoryCursor
from tui.game.options import Options
from tui.game.session import Session
from tui.game.switching import (
    play_next_opponent,
    start_game,
    switch_player,
)
from tui.game.thinking import find_reply
from tui.wording.progress import what_next
from tui.wording.prompts import TYPED


def start(store, seed=None, **flags):
    return Session(Store.at(store.path), {"opponent": "human"} | flags, seed)


def play(session, *cells):
    for cell in cells:
        session.play(cell)


def reply(session):
    session.accept(find_reply(session.opponent, session.match, Budget()))


def stored_moves(store):
    return sorted(match.moves for match in stored_matches(store))


def test_an_empty_board_is_not_stored_and_each_move_is(store):
    session = start(store)
    session.new_game()
    assert stored_moves(store) == []
    for count, cell in enumerate((4, 0, 8), 1):
        session.play(cell)
        assert stored_moves(store) == [(4, 0, 8)[:count]]


def test_an_interrupted_game_resumes_and_one_that_was_left_does_not(store):
    play(start(store), 4, 0)
    second = start(store)
    assert (second.resumed, second.match.moves) == (True, (4, 0))
    second.new_game()
    assert (start(store).match.moves, stored_moves(store)) == ((), [(4, 0)])
    assert not store.totals()


def test_flags_for_another_kind_of_game_let_the_interrupted_one_wait(store):
    play(start(store), 4)
    assert start(store, board_name="4x4k4").match.board.name == "4x4k4"
    assert start(store).match.moves == (4,)


def test_a_seed_repeats_a_game(store):
    def game(seed):
        session = start(store, seed, opponent="random", side="o")
        while not session.match.result:
            if session.match.computer_to_move:
                reply(session)
            else:
                session.play(session.match.position.legal_moves[0])
        return session.match.moves

    assert game(1) == game(1) != game(2)


def test_nobody_moves_for_the_computer_and_a_stale_reply_is_dropped(store):
    session = start(store, opponent="perfect")
    session.play(4)
    with pytest.raises(RuleError, match="not your turn"):
        session.play(0)
    stale = find_reply(session.opponent, session.match, Budget())
    session.new_game()
    session.play(4)
    session.accept(stale)
    assert session.match.moves == (4,)


def test_sides_alternate_across_games_and_runs(store):
    save(store, X_WINS)
    remember(store, side="alternate")
    session, sides = start(store, opponent="casual"), []
    for _ in range(3):
        sides.append(session.match.person)
        session.new_game()
    assert sides == ["o", "x", "o"]


def test_remembered_options_that_make_no_sense_are_passed_over(store):
    remember(store, theme="plaid", board_name="99", new="1", digits="numpad")
    assert Session(store).options == Options(digits="numpad")


def test_an_opponent_and_a_board_that_clash_give_way_to_the_flag(store):
    remember(store, board_name="5x5k4")
    assert Session(store, {"opponent": "classic"}).match.board.name == "3x3k3"
    remember(store, board_name="3x3k3", opponent="classic")
    assert Session(store, {"board_name": "5x5k4"}).match.opponent.name == "perfect"


def test_two_copies_of_one_unfinished_game_keep_both_their_moves(store):
    play(start(store), 4)
    one, two = start(store), start(store)
    for first, second in ((0, 8), (1, 7)):
        one.play(first)
        two.play(second)
    assert stored_moves(store) == [(4, 0, 1), (4, 8, 7)]


def test_a_copy_that_leaves_a_shared_game_does_not_disturb_the_other(store):
    one = start(store)
    one.play(4)
    two = start(store)
    one.play(0)
    two.new_game()
    assert stored_moves(store) == [(4, 0)]
    assert store.history.interrupted()[0].id == one.game.id


def test_a_game_in_play_at_a_reset_counts_when_it_ends(store):
    save(store, CAT)
    session = start(store)
    play(session, 0, 3, 1, 4)
    records.reset(
        session,
    )
    session.play(2)
    assert session.contest.score == store.totals().two_player == (1, 0, 0)


def test_deleting_the_game_in_play_starts_another(store):
    session = start(store)
    session.play(4)
    records.delete_game(session, session.game)
    session.play(0)
    assert stored_moves(store) == [(0,)]


@pytest.mark.parametrize("trouble", [locked, read_only])
def test_play_goes_on_through_trouble_and_is_saved_afterwards(store, trouble):
    session = start(store)
    session.play(0)
    with trouble(store.path):
        play(session, 3, 1, 4, 2)
        session.preferences.change({"theme": "light"})
        session.new_game()
        session.play(8)
        assert session.trouble
        assert session.contest.score == (1, 0, 0)
    session.catch_up()
    assert (session.trouble, session.contest.score) == (None, (1, 0, 0))
    assert stored_matches(store) == [match_of(X_WINS, o="human"), match_of("c3", o="human")]
    assert start(store).options.theme == "light"


def test_a_full_database(store):
    def allow_no_growth(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    session, games = Session(store, {"opponent": "human"}), 0
    long_game = Match.start(parse_board("20x20k20"), PERSON, PERSON, range(200))
    event.listen(store.database._engine, "connect", allow_no_growth)
    while not session.trouble and games < 1000:
        session.new_game()
        session.commit_match(long_game)
        games += 1
    assert "full" in session.trouble.cause
    event.remove(store.database._engine, "connect", allow_no_growth)
    assert session.close() is None
    assert store.history.count() == games


def test_games_that_cannot_be_saved_by_the_exit_are_saved_at_the_next_start(store):
    session = start(store)
    session.play(0)
    with read_only(store.path):
        play(session, 3, 1)
        kept_in = session.close()
        meanwhile = start(store)
        assert meanwhile.trouble
        assert meanwhile.match.moves == ()  # Not the stored game, which is out of date.
    assert (start(store).match.moves, stored_moves(store)) == ((0, 3, 1), [(0, 3, 1)])
    assert not kept_in.exists()


def set_aside_a_game(store):
    session = start(store)
    session.play(0)
    with read_only(store.path):
        session.play(3)
        return session.close()


def test_a_set_aside_file_that_outlives_its_recovery_is_not_taken_in_twice(store):
    path = set_aside_a_game(store)
    content = path.read_bytes()
    start(store).play(8)
    path.write_bytes(content)
    start(store)
    assert (stored_moves(store), path.exists()) == ([(0, 3, 8)], False)


def test_erasing_takes_set_aside_games_too(store):
    session = start(store)
    set_aside_a_game(store)
    records.erase_history(
        session,
    )
    start(store)
    assert stored_moves(store) == []


def test_options_and_totals_that_were_locked_at_the_start_arrive_later(store, monkeypatch):
    monkeypatch.setattr(scorekeeper, "BUSY_TIMEOUT_AT_START", 0)
    save(store, X_WINS)
    remember(store, digits="numpad")
    with locked(store.path):
        session = start(store, opponent="casual")
    session.catch_up()
    assert (session.options.digits, session.contest.score) == ("numpad", (1, 0, 0))


def test_with_no_folder_for_the_database_games_wait_in_the_users_own(tmp_path, own_home):
    (tmp_path / "folder").write_text("in the way")
    store = Store.at(tmp_path / "folder" / "games.db")
    session = start(store)
    session.play(4)
    assert session.close().is_relative_to(own_home)
    (tmp_path / "folder").unlink()
    assert start(store).match.moves == (4,)


def test_a_database_that_is_deleted_in_mid_game_is_made_again(store):
    session = start(store)
    session.play(4)
    store.path.unlink()
    session.play(0)
    assert stored_moves(store) == [(4, 0)]


@pytest.mark.parametrize(("typed", "goes_on_with"), [((), (4, 0)), ((8,), (8,))])
def test_a_game_that_was_locked_at_the_start_resumes_unless_another_has_begun(
    store, monkeypatch, typed, goes_on_with
):
    monkeypatch.setattr(scorekeeper, "BUSY_TIMEOUT_AT_START", 0)
    play(start(store), 4, 0)
    with locked(store.path):
        session = start(store)
        play(session, *typed)
    session.catch_up()
    assert (session.match.moves, session.resumed) == (goes_on_with, not typed)


def test_it_is_a_cat_as_soon_as_nobody_can_win(store):
    session = start(store)
    play(session, 0, 4, 8, 1, 7, 6, 2, 5)
    assert (session.match.result, session.match.position.result) == ("d", None)
    assert (session.contest.score, stored_matches(store)) == ((0, 1, 0), [session.match])


def test_a_cat_that_was_called_early_survives_being_set_aside(store):
    session = start(store)
    with read_only(store.path):
        play(session, 0, 4, 8, 1, 7, 6, 2, 5)
        session.close()
    assert start(store).contest.score == (0, 1, 0)


@pytest.mark.parametrize("side", "xo")
def test_a_game_in_which_the_person_has_no_move_is_not_stored(store, side):
    session = start(store, opponent="perfect", side=side)
    for takes_a_move_back in (False, False, True):
        if side == "o":
            reply(session)
        if takes_a_move_back:
            session.play(solved(session.match.position).best_moves[0])
            session.undo()
        session.new_game()
    assert stored_moves(store) == []


def test_a_game_goes_on_after_its_only_move_was_taken_back(store):
    session = start(store)
    session.play(4)
    session.undo()
    session.play(0)
    assert stored_matches(store) == [match_of("a1", o="human", assisted=True)]


@pytest.mark.parametrize(
    ("remembered", "flags", "change"),
    [
        ({"board_name": "5x5k4"}, {"opponent": "classic"}, {"opponent": "perfect"}),
        ({"opponent": "classic"}, {"board_name": "5x5k4"}, {"board_name": "3x3k3"}),
    ],
)
def test_the_game_that_starts_is_the_one_that_the_options_showed(store, remembered, flags, change):
    remember(store, **remembered)
    session = Session(store, flags)
    start_game(session, **change)
    assert (session.match.board.name, session.match.opponent.name) == ("3x3k3", "perfect")


def test_a_review_of_the_game_in_play_counts_as_a_hint_and_of_another_does_not(store):
    save(store, X_WINS)
    session = start(store)
    session.play(4)
    assisted = []
    for game in store.history.everything(newest_first=False):
        HistoryCursor(session).review(game)
        assisted.append(stored_matches(store)[-1].assisted)
    assert assisted == [False, True]


def test_nobody_can_take_the_name_of_a_rival_who_has_not_played_yet(store):
    session = Session(store, {"rival": "Ann", "opponent": "human"})
    with pytest.raises(RuleError, match="already a player"):
        session.preferences.add_player("ann")


def test_auto_reads_only_the_games_of_its_own_board(store):
    save(store, *[match_of(X_WINS, o="level6")] * 8)
    levels = [start(store, opponent="auto", board_name=name) for name in ("3x3k3", "4x4k4")]
    assert [session.match.opponent.name for session in levels] == ["perfect", "level1"]


@pytest.mark.parametrize("assisted", [False, True])
def test_only_a_cat_without_help_climbs_the_rung_of_perfect(store, assisted):
    save(store, match_of(CAT, o="perfect", assisted=assisted))
    session = start(store)
    assert session.standing.ladder(session.match.board).is_finished is not assisted


def test_a_game_that_another_copy_began_while_the_file_was_locked_is_not_taken(store, monkeypatch):
    monkeypatch.setattr(scorekeeper, "BUSY_TIMEOUT_AT_START", 0.01)
    with locked(store.path):
        session = start(store)
    draft = Draft.new(match_of("a1", o="human"))
    store.save([replace(draft, started_at=draft.started_at + timedelta(seconds=2))])
    session.catch_up()
    assert session.match.moves == ()


def test_resigning_is_a_loss_that_survives_being_set_aside(store):
    session = start(store, opponent="level1")
    with pytest.raises(RuleError, match="no game to resign"):
        session.resign()
    session.play(4)
    with read_only(store.path):
        session.resign()
        session.close()
    assert start(store, opponent="level1").contest.score == (0, 0, 1)
    assert [(match.result, match.resigned) for match in stored_matches(store)] == [("o", True)]


def test_a_copy_that_plays_on_does_not_undo_anothers_resignation(store):
    play(start(store), 4)
    one, two = start(store), start(store)
    one.resign()
    two.play(0)
    assert [(match.moves, match.result) for match in stored_matches(store)] == [
        ((4,), "x"),
        ((4, 0), None),
    ]


def game_of(session):
    return session.match.board.name, session.match.opponent.word, session.match.person


def test_each_player_keeps_their_own_opponent_board_and_side(store):
    session = Session(store)
    switch_player(session, "Dad")
    start_game(session, board_name="9x9k5", side="o")
    session.preferences.change({"theme": "light"})
    switch_player(session, "Mia")
    assert (game_of(session), session.options.theme) == (("3x3k3", "perfect", "x"), "light")
    start_game(session, opponent="level1")
    switch_player(session, "Dad")
    assert game_of(session) == game_of(Session(store)) == ("9x9k5", "perfect", "o")
    assert game_of(Session(store, {"player": "Mia"})) == ("3x3k3", "level1", "x")
    records.rename_player(session, "Mia", "Maria")
    switch_player(session, "Maria")
    assert game_of(session) == ("3x3k3", "level1", "x")


@pytest.mark.parametrize(
    ("flags", "starters"), [({}, "Ann Bob Ann"), ({"side_with_rival": "o"}, "Bob Bob Bob")]
)
def test_two_people_take_turns_to_start_unless_they_say_otherwise(store, flags, starters):
    session = start(store, player="Ann", rival="Bob", **flags)
    for starter in starters.split():
        assert session.match.x.name == starter
        session.new_game()


def test_removing_the_player_at_the_keyboard_hands_it_to_another(store):
    store.players.add("Bob")
    session = start(store, player="Ann", opponent="level1")
    session.play(4)
    records.remove_player(session, "Ann")
    assert (session.preferences.names(), session.match.people) == (["Bob"], ("Bob",))
    assert (stored_moves(store), Session(store).options.player) == ([], "Bob")


def test_a_finished_ladder_leads_to_another_board(store):
    win = match_of("a1 a2 b1 b2 c1 c2 d1 d2 e1", o="level6", board="9x9k5")
    save(store, win, replace(match_of("a1", o="perfect", board="9x9k5"), result="d"))
    session = start(store, board_name="9x9k5")
    play_next_opponent(session)
    assert game_of(session) == ("3x3k3", "level1", "x")


def test_a_player_who_is_added_starts_on_the_ladder_and_follows_it(store):
    session = Session(store)
    session.preferences.add_player("Mia")
    switch_player(session, "Mia")
    assert game_of(session) == game_of(Session(store)) == ("3x3k3", "level1", "x")
    save(store, match_of(X_WINS, o="level1", names=("Mia", "")))
    assert game_of(Session(store)) == ("3x3k3", "level2", "x")


def test_only_its_own_player_is_told_of_a_game_that_was_left(store):
    session = start(store, opponent="level1")
    told = []
    for leave in (session.new_game, lambda: switch_player(session, "Mia")):
        session.play(4)
        leave()
        told.append(session.left_game is not None)
    assert told == [True, False]


def test_a_choice_is_remembered_although_a_flag_had_already_made_it(store):
    start_game(Session(store, {"board_name": "ultimate"}), board_name="ultimate", opponent="level2")
    assert game_of(Session(store)) == ("ultimate", "level2", "x")


def test_undoing_a_reset_brings_back_this_sittings_score_and_its_advice(store):
    session = Session(store, {"opponent": "level1"})
    session.commit_match(match_of(X_WINS, o="level1"))
    before = session.contest, what_next(session, TYPED)
    records.reset(session, "", session.match.board)
    assert (any(session.contest.sitting), what_next(session, TYPED)) == (False, "")
    records.undo_reset(session, "", session.match.board)
    assert (session.contest, what_next(session, TYPED)) == before
    assert (before[0].sitting.won, "Level 2" in before[1]) == (1, True)


def test_after_a_loss_to_a_level_out_of_reach_the_advice_is_one_step_down(store):
    session = Session(store, {"opponent": "level5", "board_name": "9x9k5"})
    session.play(0)
    session.resign()
    assert session.standing.next_game(session.match)[0] == "level4"
