from textual import events

from engine.games import kind_of
from engine.rules.in_a_row import STANDARD
from storage.saving import Draft
from storage.totals import Score
from tests.storage.test_players import HOUSEHOLD
from tests.support import O_WINS, X_WINS, locked, match_of, save, stored_matches
from tests.tui.fullscreen.driver import STATISTICS, playing
from tests.tui.fullscreen.test_play import NEVER, play_first_free_cells
from tui.fullscreen.widgets.scoreboard import Scoreboard
from tui.wording.progress import in_all

PLAYERS = "escape up up up enter"


def one_move_from_winning(store, opponent):
    store.save([Draft.new(match_of("a1 a2 b1 b2", o=opponent))])


async def test_the_first_screen_and_the_ladder_name_the_same_next_opponent(store):
    async with playing(store) as player:
        assert player.sees("Press x for an easier opponent")
        await player.press("s enter")
        assert player.sees("Level 1 next", f"Rated {kind_of(STANDARD).opponents['perfect'].rating}")
        await player.press("escape x")
        assert player.sees("O Level 1")


async def test_a_win_climbs_a_rung_and_its_confetti_delays_no_key(store):
    one_move_from_winning(store, "level1")
    async with playing(store, pace=NEVER) as player:
        await player.burst("3")
        await player.until(lambda: "✦" in player.text or "•" in player.text)
        assert player.sees("Well done! Press x to go on to Level 2")
        await player.burst("x s")
        assert player.sees("Level 1 ✓", "Level 2 next")
        await player.press("escape")
        assert (player.sees("O Level 2"), "✦" in player.text) == (True, False)


async def test_a_loss_to_an_opponent_who_is_out_of_reach_offers_an_easier_game(store):
    save(store, *[match_of(O_WINS, o="perfect")] * 2)
    async with playing(store) as player:
        await play_first_free_cells(player)
        assert player.sees("Too hard? Press x to play Level 1")
        await player.click_on("Too hard")
        assert player.sees("O Level 1")


async def test_auto_follows_the_ladder_and_its_games_are_stored_under_the_level(store):
    save(store, match_of(X_WINS, o="level2"))
    one_move_from_winning(store, "level2")
    async with playing(store, opponent="auto") as player:
        await player.press("3 enter")
        level = player.session.match.opponent.name
        assert player.sees("O Level 3")
        await player.press("5")
    assert stored_matches(store)[-1].opponent.name == level == "level3"


async def test_the_scoreboard_is_of_these_two_on_this_board_with_the_totals_beside_it(store):
    save(store, X_WINS, X_WINS, match_of(X_WINS, o="random"))
    for flags, wins in (({}, 2), ({"board_name": "9x9k5"}, 0)):
        async with playing(store, opponent="casual", **flags) as player:
            assert player.session.contest.score == (wins, 0, 0)
            assert player.sees("All games: won 3 of 3")


async def test_a_name_typed_at_speed_is_text_and_takes_the_unnamed_players_games(store):
    save(store, X_WINS)
    async with playing(store) as player:
        await player.press("5")
        await player.burst(f"{PLAYERS} up enter q [ / ] n x backspace enter escape escape")
        assert player.sees("X q[/]n", "won 1 of")
        await player.press("9")
    assert [match.people for match in stored_matches(store)] == [("q[/]n",)] * 2
    async with playing(store) as player:
        assert player.sees("q[/]n", "Welcome back")
        await player.press(PLAYERS)
        assert not player.sees("Unnamed")


async def test_a_name_keeps_its_joiners_and_takes_the_first_line_of_a_paste(store):
    async with playing(store) as player:
        await player.press("escape down enter down enter")
        player.app.post_message(events.Paste("Ann Lee\rqq"))
        await player.press("enter down down enter a b \u200c c d enter")
    assert store.players.names() == ["ab\u200ccd", "Ann Lee"]


async def test_a_name_that_is_refused_says_why_and_stays_typed(store):
    store.players.add("Ann")
    async with playing(store) as player:
        await player.press("escape down enter down down enter enter")
        assert player.sees("Type a name")
        await player.burst("a N N enter")
        assert player.sees("already a player", "aNN")
        await player.burst("x " * 30)
        assert player.sees("at most 20 characters")
        with locked(store.path):
            await player.press("enter")
            assert player.sees("is locked", "aNNxxx")


async def test_players_are_merged_by_renaming_and_removed_after_a_question(store):
    save(store, *HOUSEHOLD)
    async with playing(store, player="Ann") as player:
        await player.burst(f"{PLAYERS} up up enter enter b o b enter")
        assert player.sees("Make Ann and Bob one player?")
        await player.burst("y up enter down enter")
        assert player.sees("Remove Unnamed?")
        await player.burst("y")
        assert not player.sees("Unnamed")
        await player.press("escape escape")
        assert player.sees("X Bob")
    assert store.totals().against_computer == (1, 1, 1)


async def test_a_reset_says_whose_totals_it_resets(store):
    save(store, *HOUSEHOLD)
    async with playing(store, player="bob") as player:
        await player.press(f"{STATISTICS} z")
        assert player.sees("Reset Bob's statistics?")
        await player.press("y space z")
        assert player.sees("Reset everyone's statistics")
    assert (bool(store.totals().of("Bob")), bool(store.totals().of("Ann"))) == (False, True)


async def test_a_game_that_is_left_says_so_and_goes_on_from_the_list_as_the_same_game(store):
    async with playing(store, opponent="human") as player:
        await player.press("5 1 s enter enter y")
        assert player.sees("Your last game is kept")
        await player.press("9 tab down enter enter y 3")
    games = list(store.history.everything(newest_first=False))
    assert [game.match.moves for game in games] == [(4, 0, 2), (8,)]
    assert store.history.interrupted() == games[:1]


async def test_an_interrupted_game_waits_for_its_own_player(store):
    async with playing(store, player="Ann") as player:
        await player.press("5")
    for name, moves in (("Bob", 0), ("ANN", 2)):
        async with playing(store, player=name) as player:
            assert len(player.moves) == moves


async def test_the_key_bar_shows_only_keys_that_do_something(store):
    async with playing(store, opponent="human") as player:
        assert (player.sees("t Hint"), player.sees("r Review")) == (True, False)
        await player.press("1 4 2 5 3")
        assert (player.sees("t Hint"), player.sees("r Review")) == (False, True)


async def test_the_totals_are_not_cut_off(store):
    async with playing(store) as player:
        await player.settle()
        board, score = player.app.screen.query_one(Scoreboard), Score(12_345, 0, 87_654)
        board.overall, board.score, board.sitting = in_all(score, True), score, Score(100, 0, 1)
        await player.draw()
        assert player.sees("All: won 12,345 of 99,999", "You 100 12,345", "Perfect 1 87,654")
