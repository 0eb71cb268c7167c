import pytest
from textual import events

from engine.rules.notation import cells_named_in
from tests.support import CAT, O_WINS, judge_backlog, match_of, save, stored_matches
from tests.tui.fullscreen.driver import EXPLORE, GAMES, PUZZLES, playing
from tests.tui.fullscreen.test_play import NEVER
from tui.fullscreen.screens.page import AWAITED, BACKGROUND

AN_OPEN_THREE = match_of("e5 e6 f5 f6 g5 i9 d5 c5 h5", "level3", "human", "9x9k5")


def labels(player):
    picture = player.app.screen.board.picture
    return {
        picture.position.board.coordinate(cell): each.short
        for cell, each in picture.labels.items()
        if each.ink != "faint"
    }


async def test_a_key_waits_for_work_that_other_awaited_work_starts(store):
    """A key moment is set up and its first try is judged by workers that start one another."""
    moves_at_the_end = []

    async def work(steps_left):
        await screen.pause(NEVER)
        if steps_left:
            screen.run_worker(work(steps_left - 1), group=AWAITED)
        else:
            moves_at_the_end.append(player.moves)

    async with playing(store, pace=1, opponent="human") as player:
        screen = player.app.screen
        screen.run_worker(work(20), group=AWAITED)
        await player.burst("5")
        assert (moves_at_the_end, player.moves) == ([[]], [4])


async def test_it_opens_on_the_story_and_hides_the_answer_until_it_is_asked_for(store):
    save(store, CAT)
    async with playing(store, opponent="human") as player:
        await player.press("1 5 9 3 7 4 8 r")
        assert player.sees("Who is winning", "4 The turning point", "X 100%", "O 45%")
        assert player.sees("The game turned here. O played the top right", "Find a better move")
        assert (labels(player), player.sees("fork")) == ({"c1": "?"}, False)
        await player.press("w")
        assert (labels(player)["b1"], player.sees("The top middle was better: it")) == ("1", True)
        await player.press("w")
        assert labels(player) == {"c1": "1", "a3": "2", "a2": "3", "b3": "4"}
        assert player.sees("two threats at once", "v Learn: Stop a fork", "w The better line")
        await player.press("right right left")
        assert labels(player) == {"a3": "1", "a2": "2", "b3": "3"}
        await player.press("escape")
        assert player.sees("loses in 2", "Each cell shows how")
        await player.press("pagedown")
        assert player.sees("It is a draw", "No mistake was found")
        await player.press("pagedown")
        assert player.sees("no older game")


async def test_the_better_move_is_found_and_comes_back_and_no_game_is_stored(store):
    save(store, AN_OPEN_THREE)
    async with playing(store) as player:
        await player.press(f"{GAMES} enter")
        assert player.sees("You played i9, and Level 3 could then win")
        await player.press("enter a 1 enter")
        assert player.sees("a1 loses: X plays", "makes an open four")
        await player.press("h 5 enter")
        assert player.sees("Solved! h5 blocks X's open three")
        await player.press("enter")
        assert player.sees("was better: it blocks", "★ the better move")
    [attempt], patterns = store.attempts.of(""), store.mistakes.patterns("")
    assert (attempt.key in [each.shape for each in patterns], store.history.count()) == (True, 1)


async def test_down_visits_each_mistake_and_the_graph_can_be_clicked(store):
    save(store, match_of("a1 b1 c1 a2 b2 a3 c3", o="human"))
    async with playing(store) as player:
        await player.press(f"{GAMES} enter")
        review, plies = player.app.screen.review, []
        for key in ("down", "down", "down", "up", "home", "left", "end", "right"):
            await player.press(key)
            plies.append(review.ply)
        assert plies == [1, 2, 3, 2, 0, 0, 7, 7]
        await player.click_on("!")
        assert review.ply == 1
        await player.click_on("The turning point")
        assert review.ply == 3


async def test_a_line_that_is_tried_steps_both_ways(store):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press(f"{GAMES} enter home 5 2 1 left right")
        review = player.app.screen.review
        assert review.shown.moves == (4, 1, 0)
        await player.press("left")
        assert player.sees("The top middle loses: X")
        await player.press("escape")
        assert (review.shown.moves, review.has_a_side_line) == ((), False)
    assert stored_matches(store) == [match_of(O_WINS)]


async def test_one_key_numbers_the_marks_and_one_copies_the_moves(store):
    save(store, match_of("h8 i8 j8 k8 h9 i9 j9 k9 h10 i10 j10 k10 h11 i11 h12", board="15x15"))
    async with playing(store) as player:
        await player.burst(f"{GAMES} enter end number_sign ctrl+y")
        assert " 9 10 11 12 " in player.text
        assert player.app.clipboard.startswith("h8 i8 j8 k8 h9")


async def test_a_retry_is_stored_once_it_has_a_move_and_its_copied_moves_count_once(store):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press(f"{GAMES} enter end p")
        assert player.sees("Playing on from here", "O Casual", "with help", "Your move")
        assert stored_matches(store) == [match_of(O_WINS)]
        await player.press("7")
        await player.press(str(min(player.session.match.position.threats("x")) + 1))
    judge_backlog(store)
    assert stored_matches(store)[1].copied == 4
    assert store.statistics.accuracy("", player.session.match.board)[-1].value < 100


async def test_exploring_tries_both_sides_moves_and_shows_how_each_ends(store):
    async with playing(store, opponent="level1") as player:
        await player.press(EXPLORE)
        assert (player.sees("Try moves for both sides"), player.text.count("draw")) == (True, 9)
        await player.press("5 2")
        assert (player.sees("The top middle loses: X"), player.text.count("wins in 3")) == (True, 6)
        await player.press("left 1 p")
        assert (player.moves, player.sees("O Level 1", "with help")) == ([4, 0], True)
    assert stored_matches(store) == []


async def test_any_game_can_be_explored_and_the_one_in_play_counts_as_help(store):
    async with playing(store, opponent="human") as player:
        await player.press("1 shift+tab up up enter")
        assert (player.sees("1 X top left"), player.session.match.assisted) == (True, True)
        await player.burst("escape right down enter e 5 enter d 4 enter")
        await player.settle()
        assert player.sees("Ultimate", "1 X e5", "2 O d4", "the best move")


async def test_a_list_that_is_pasted_into_explore_is_reviewed(store):
    async with playing(store) as player:
        await player.press(EXPLORE)
        for text, words in (
            ("a1 zz", "move 2: 'zz' is not a cell"),
            (O_WINS, "The game turned here"),
        ):
            player.app.post_message(events.Paste(text))
            await player.settle()
            assert player.sees(words)


async def test_the_puzzles_of_a_game_begin_with_its_own_mistakes(store):
    save(store, AN_OPEN_THREE, O_WINS)
    judge_backlog(store)
    async with playing(store, board_name="9x9k5") as player:
        await player.press(PUZZLES)
        assert player.sees("9×9", "Find a better move")


async def test_looking_at_one_game_never_changes_another(store):
    save(store, "b2 a1 c3 c1 a3 b1", "b2 a1")
    async with playing(store) as player:
        await player.press(f"{GAMES} down enter home right right right home 1 left 5 1")
    assert [match.assisted for match in stored_matches(store)] == [False, False]


async def test_a_pasted_record_is_read_as_the_command_reads_it(store):
    async with playing(store) as player:
        await player.press(EXPLORE)
        for text in ("(;GM[4]SZ[9]RE[W+R];B[ee])", '[Event "a"]\r[Result "0-1"]\r\rh8'):
            player.app.post_message(events.Paste(text))
            await player.press("end")
            assert player.sees("X resigned")
            await player.press("escape")


@pytest.mark.parametrize("keys", ["shift+tab up up enter", "tab enter"])
async def test_what_would_give_the_best_move_away_asks_first(store, keys):
    async with playing(store) as player:
        await player.press(f"5 {keys}")
        assert player.sees("is help")
        await player.press("enter")
    assert not stored_matches(store)[0].assisted


async def test_a_line_through_an_unfinished_game_is_analysed_only_after_a_question(store):
    async with playing(store) as player:
        await player.press(f"1 {EXPLORE} 3 5 2")
        assert (player.sees("Press t to take help"), labels(player)) == (True, {})
        await player.press("t enter")
        assert (labels(player), player.session.match.assisted) == ({}, False)
        await player.press("t y")
        assert (len(labels(player)), player.session.match.assisted) == (6, True)


async def test_any_position_can_be_asked_but_not_one_whose_answer_is_hidden(store):
    save(store, AN_OPEN_THREE)
    async with playing(store) as player:
        await player.press(f"{GAMES} enter t")
        assert (list(labels(player).values()), player.sees("Find a better move")) == (["?"], True)
        await player.press("home g 5 enter e 6 enter f 5 enter f 6 enter e 5 enter")
        assert (labels(player), player.sees("its answer is hidden")) == ({}, True)
        await player.press("escape end left left left t")
        assert (player.sees("X wins in 2."), labels(player)) == (True, {"d5": "★", "h5": "2"})


async def test_the_thinking_shows_three_moves_and_stops_when_the_position_changes(store):
    async with playing(store, pace=NEVER, board_name="15x15k5") as player:
        await player.burst(f"{EXPLORE} h 8 enter h 7 enter")
        await player.until(lambda: sorted(labels(player).values()) == ["2", "3", "★"])
        assert player.sees("X █")
        [thinking] = (each for each in player.app.workers if each.group == BACKGROUND)
        await player.burst("left")
        assert thinking.is_cancelled


async def test_every_cell_that_a_sentence_names_is_marked(store):
    moves = "h8 g9 i8 f8 i9 h10 i11 e7 d6 i10 j10 g7 j8 e9 h6 g8 g6 g10 g11 f7 h7 h9 e6 j11"
    save(store, match_of(moves, board="15x15"))
    async with playing(store) as player:
        await player.press(f"{GAMES} enter home")
        screen, said = player.app.screen, ""
        for key in ["down", "w", "w"] * len(screen.review.moments):
            await player.burst(key)
            picture, said = screen.board.picture, f"{said} {screen.status.content}"
            for cell in cells_named_in(picture.position.board, str(screen.status.content)):
                assert cell in picture.labels or picture.lit >> cell & 1
        assert "would have won" in said


async def test_a_missed_win_is_finished_and_giving_up_goes_on_from_where_one_is_stuck(store):
    save(store, match_of("h8 c3 i8 c4 j8 c5 o1", board="15x15").resign("x"))
    async with playing(store) as player:
        await player.press(f"{GAMES} enter k 8 enter")
        assert player.sees("Right! O played", "Now finish the win.")
        await player.press("w")
        solving = player.app.screen.solving
        assert (player.sees("makes five in a row"), solving.position.result) == (True, "x")


async def test_each_key_of_the_list_and_the_review_can_be_taken_back_by_its_opposite(store):
    save(store, *[CAT] * 30, O_WINS)
    async with playing(store) as player:
        await player.burst(f"{GAMES} end pageup pagedown home down up enter")
        await player.press("end number_sign")
        screen = player.app.screen
        assert screen.board.picture.numbers == {0: 1, 4: 2, 8: 3, 2: 4, 1: 5, 6: 6}
        await player.press("number_sign pagedown pageup home 5 escape")
        assert (screen.board.picture.numbers, screen.review.match) == ({}, match_of(O_WINS))
        await player.press("escape")
        assert player.sees("1 of 31 games")
