import shutil
from datetime import datetime
from math import inf

import pytest

from engine import parse_board
from engine.games import kind_of
from engine.puzzles.lessons import lessons_for
from engine.puzzles.puzzle import Puzzle
from engine.rules.game import canonical_form
from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from storage.saving import Draft
from tests.storage.test_database import FORMATS
from tests.support import (
    CAT,
    O_WINS,
    X_WINS,
    judge_backlog,
    judged,
    locked,
    match_of,
    random_game,
    run_sql,
    save,
)
from tui.game import judging
from tui.game.judging import judgement_of
from tui.game.progress import Logbook
from tui.game.session import Session
from tui.game.solving import Solving
from tui.game.tasks import Task, todays_task
from tui.game.training import Training, training_for, training_in
from tui.wording.puzzles import hint, verdict

MIRRORED = "c1 b2 a3 a1 b1 c3"


def training_at(store, moment, player=""):
    training = Training(Logbook(store, player, lambda: datetime.fromisoformat(moment)), 1)
    judge_backlog(store, player)
    return training


def solve(training, task, wrong_first=False):
    solving = Solving(task, training)
    if wrong_first:
        for cell in solving.position.legal_moves:
            if (ruling := solving.judge(cell, Budget())).verdict == "wrong":
                solving.play(cell, ruling)
                solving.try_again()
                break
    while not solving.is_over:
        rulings = ((cell, solving.judge(cell, Budget())) for cell in solving.position.legal_moves)
        solving.play(*next(each for each in rulings if each[1].verdict == "right"))
        if solving.to_show:
            solving.show_next()


def test_a_mistake_comes_once_for_its_mirror_images_and_is_shown_turned(store):
    save(store, O_WINS, MIRRORED, CAT)
    training = training_at(store, "2026-04-01T12:00+00:00")
    [task] = training.own.due(Budget())
    as_played = match_of(MIRRORED).positions[4]
    assert (task.puzzle.position != as_played, task.key) == (True, canonical_form(as_played))
    assert [training.next_task(Budget()).source for _ in range(2)] == ["mine", "fresh"]
    assert training.logbook.progress(STANDARD).commonest.words(STANDARD) == "missed a fork"


def test_it_comes_back_on_schedule_until_it_is_learned_and_again_if_it_is_made_again(store):
    save(store, O_WINS)
    asked = []
    for day in range(1, 25):
        training = training_at(store, f"2026-04-{day:02}T12:00+00:00")
        for task in list(training.own.due(Budget())):
            solve(training, task, wrong_first=day == 2)
            asked.append(day)
    assert asked == [1, 2, 3, 4, 7, 14]
    assert training.logbook.progress()[:3] == (6, 6, 0)
    store.save(
        [Draft("again", datetime.fromisoformat("2026-04-25T12:00+00:00"), match_of(MIRRORED))]
    )
    assert training_at(store, "2026-04-26T12:00+00:00").logbook.progress().due == 1
    assert store.totals().against_computer == (0, 0, 2)


def test_days_are_local_across_midnight_and_time_zones(store):
    for moment in ("2026-03-02T23:59+09:00", "2026-03-03T00:01+09:00"):
        training = training_at(store, moment)
        assert not training.logbook.progress().today
        solve(training, todays_task(training.logbook, Budget()))
    streaks = [
        training_at(store, moment).logbook.progress().streak
        for moment in ("2026-03-02T08:00-08:00", "2026-03-04T23:59-08:00", "2026-03-05T00:00-08:00")
    ]
    assert streaks == [2, 2, 0]


def test_a_daily_puzzle_that_is_solved_after_midnight_counts_for_its_own_day(store):
    times = iter(["2026-03-02T23:59+00:00"] + ["2026-03-03T00:05+00:00"] * 9)
    training = Training(Logbook(store, "", lambda: datetime.fromisoformat(next(times))))
    solve(training, todays_task(training.logbook, Budget()))
    progress = training.logbook.progress()
    assert (progress.streak, progress.today) == (1, None)


def test_fresh_puzzles_get_harder_with_success_and_each_player_has_their_own(store):
    training, grades = training_at(store, "2026-04-01T12:00+00:00", "Ann"), []
    for gives_up in (False, False, False, True, False):
        grades.append((task := training.next_task(Budget())).key.split()[0])
        Solving(task, training).give_up([]) if gives_up else solve(training, task)
    assert grades == ["0", "1", "2", "2", "1"]
    store.players.rename("Ann", "Anna")
    assert [Training(Logbook(store, name)).fresh.grade for name in ("Anna", "")] == [2, 0]


def test_deleting_a_game_removes_its_puzzles_and_erasing_removes_the_attempts(store):
    save(store, O_WINS)
    training = training_at(store, "2026-04-01T12:00+00:00")
    solve(training, training.next_task(Budget()))
    store.history.remove(store.history.page(0, 1)[0])
    assert (store.mistakes.patterns(None), len(store.attempts.of(None))) == ([], 1)
    store.eraser.erase_history()
    assert store.attempts.of(None) == []


def test_a_later_win_is_told_so_and_is_no_miss(store):
    puzzle = Puzzle(parse_board("3x3"), (0, 1, 3, 2), "win", 1, (6,))
    solving = Solving(Task(puzzle, "fresh", "0"), Training(Logbook(store, "")))
    solving.play(4, solving.judge(4, Budget()))
    assert verdict(solving) == "The center wins too, but there is a faster way."
    solving.try_again()
    solving.play(6, solving.judge(6, Budget()))
    assert [attempt.first_try for attempt in store.attempts.of("")] == [True]


def test_puzzles_go_on_while_the_database_is_locked(store):
    save(store, O_WINS)
    session = Session(store)
    with locked(store.path):
        training = training_in(session)
        solve(training, training.next_task(Budget()))
        assert ("locked" in session.trouble.cause, training.fresh.grade) == (True, 1)


def test_a_game_is_not_judged_twice(store, monkeypatch):
    save(store, match_of("b2 a1 c2 a2 d2", board="4x4k3"))
    [game] = store.history.everything()
    first = judgement_of(store, game, Budget())
    monkeypatch.setattr(judging, "judge", lambda *_: pytest.fail("judged again"))
    assert (judgement_of(store, game, Budget()), judge_backlog(store)) == (first, 0)


def test_a_database_of_the_third_format_opens_whole(store):
    shutil.copy(FORMATS / "0003.db", store.path)
    assert training_at(store, "2026-04-01T13:00+00:00").logbook.progress()[:5] == (1, 1, 0, 0, None)
    assert judgement_of(store, store.history.page(0, 1)[0], Budget()).is_whole


def test_an_attempt_waits_for_a_locked_database(store):
    save(store, O_WINS)
    session = Session(store)
    training = training_in(session)
    task = training.next_task(Budget())
    with locked(store.path):
        solve(training, task)
    assert session.trouble
    session.close()
    assert [attempt.solved for attempt in store.attempts.of("")] == [True]


def test_one_players_success_leaves_the_same_mistake_due_for_another(store):
    save(store, *(match_of(O_WINS, names=(name, "")) for name in ("Ann", "Bob")))
    ann = training_at(store, "2026-04-01T12:00+00:00", "Ann")
    solve(ann, ann.next_task(Budget()))
    assert training_at(store, "2026-04-01T13:00+00:00", None).logbook.progress().due == 1


def test_taking_a_name_does_not_bring_the_other_unnamed_persons_mistakes(store):
    save(store, match_of(X_WINS, o="human"))
    training_at(store, "2026-04-01T12:00+00:00")
    store.players.rename("", "Ann")
    assert store.mistakes.patterns("Ann") == []


def test_after_a_game_of_two_the_puzzles_are_the_losers(store):
    session = Session(store, {"player": "Ann", "rival": "Bob", "opponent": "human"})
    for cell in match_of(X_WINS).moves:
        session.play(cell)
    assert training_for(session, session.lost_game, "o").logbook.player == "Bob"


def test_attempts_options_and_games_that_wait_at_the_exit_are_set_aside_together(store):
    save(store, O_WINS)
    store.path.chmod(0o600)
    session = Session(store, {"player": "Ann"})
    training = training_in(session)
    task = training.next_task(Budget())
    with locked(store.path):
        solve(training, task, wrong_first=True)
        session.preferences.change({"theme": "light"})
        session.play(4)
        kept_in = session.close()
    assert kept_in.stat().st_mode == store.path.stat().st_mode
    later = Session(store, {"player": "Ann"})
    assert [(each.solved, each.first_try) for each in store.attempts.of("Ann")] == [(True, False)]
    assert (later.options.theme, later.match.moves, kept_in.exists()) == ("light", (4,), False)


def test_making_the_next_puzzle_ahead_of_time_does_not_change_it(store):
    prepared, unprepared = Training(Logbook(store, ""), 7), Training(Logbook(store, ""), 7)
    prepared.prepare(Budget())
    assert prepared.next_task(Budget()) == unprepared.next_task(Budget())


@pytest.mark.parametrize(("board", "seed"), [("5x5k4", 4), ("4x4k3", 3)])
def test_the_review_the_statistics_and_the_puzzles_agree(store, board, seed):
    moves = " ".join(map(parse_board(board).coordinate, random_game(board, seed)[0]))
    save(store, match_of(moves, board=board))
    [game] = store.history.everything()
    training_at(store, "2026-04-01T12:00+00:00")
    judgement = store.judgements.load(game)
    assert judgement == judged(game.match)
    assert store.statistics.accuracy("", game.match.board)[0].value == judgement.accuracy("x")
    shapes = {canonical_form(game.match.positions[ply]) for ply in judgement.slips("x")}
    assert set() < {each.shape for each in store.mistakes.patterns("")} <= shapes


def test_a_loss_on_a_large_board_comes_back_the_next_day_without_a_review(store):
    match = match_of("e5 e6 f5 f6 g5 i9 d5 c5 h5", "level3", "human", "9x9k5")
    store.save([Draft("lost", datetime.fromisoformat("2026-04-01T12:00+00:00"), match)])
    training = Training(
        Logbook(store, "", lambda: datetime.fromisoformat("2026-04-02T12:00+00:00")),
        board=match.board,
    )
    task = training.next_task(Budget())
    assert (task.source, task.puzzle.goal) == ("mine", "better")
    assert (
        training.logbook.progress(match.board).due > 0,
        training.logbook.progress(STANDARD).due,
    ) == (True, 0)


MONDAY = "2026-03-02T12:00+00:00"


def test_the_daily_puzzle_gives_no_credit_after_its_answer_even_in_a_later_run(store):
    training = training_at(store, MONDAY)
    Solving(todays_task(training.logbook, Budget()), training).give_up([])
    for each in (training, training_at(store, MONDAY)):
        solve(each, todays_task(each.logbook, Budget()))
        assert (each.logbook.progress()[:3], each.logbook.progress().streak) == ((1, 0, 0), 0)


def test_a_puzzle_counts_once_a_day_and_a_slip_is_not_forgotten(store):
    save(store, O_WINS)
    [game] = store.history.everything()
    training = training_at(store, MONDAY)
    solving = Solving(todays_task(training.logbook, Budget()), training)
    rulings = ((cell, solving.judge(cell, Budget())) for cell in solving.position.legal_moves)
    solving.play(*next(each for each in rulings if each[1].verdict == "wrong"))
    for _ in range(2):
        training = training_at(store, MONDAY)
        solve(training, todays_task(training.logbook, Budget()))
        solve(training, training.task_from(game, Budget()))
    assert training_at(store, MONDAY).logbook.progress()[:2] == (2, 2)
    assert sum(each.first_try for each in store.attempts.of("")) == 1


def test_a_mistake_that_was_made_under_a_clock_a_year_ahead_is_scheduled_like_any_other(store):
    save(store, O_WINS)
    training = training_at(store, MONDAY)
    run_sql(store.path, "UPDATE mistakes SET made_at = made_at + 366 * 86400")
    solve(training, training.next_task(Budget()))
    assert [
        training_at(store, f"2026-03-0{day}T13:00+00:00").logbook.progress().due for day in (2, 3)
    ] == [
        0,
        1,
    ]


def test_a_chosen_board_and_difficulty_come_before_the_players_mistakes(store):
    save(store, O_WINS)
    training = training_at(store, MONDAY)
    training.fresh.chosen_board = parse_board("5x5k4")
    easiest = training.next_task(Budget())
    training.fresh.chosen_grade = 4
    harder = training.next_task(Budget())
    assert [(task.puzzle.board.name, task.puzzle.within) for task in (easiest, harder)] == [
        ("5x5k4", 1),
        ("5x5k4", 5),
    ]


def test_the_daily_puzzle_on_3x3_keeps_the_streak_and_the_other_one_still_waits(store):
    for day, is_classic in ((2, False), (3, True), (4, True)):
        training = training_at(store, f"2026-03-0{day}T12:00+00:00")
        task = todays_task(training.logbook, Budget(), is_classic)
        assert kind_of(task.puzzle.board).is_solved == is_classic
        solve(training, task)
    assert (training.logbook.progress().streak, training.logbook.progress().today.solved) == (
        3,
        True,
    )
    assert todays_task(training.logbook, Budget()).earlier is None


def test_a_hint_names_the_idea_then_shows_where_and_is_no_success_at_the_first_try(store):
    puzzle = Puzzle(parse_board("3x3"), (1, 7, 3, 5), "win", 3, (0,))
    solving = Solving(Task(puzzle, "fresh", "0"), Training(Logbook(store, "")))
    said = []
    for cell in (0, 6):
        for _ in range(2):
            solving.accept_hint(clue := solving.next_clue(Budget()))
            said.append(hint(clue, puzzle.board, is_aloud=True))
        solving.play(cell, solving.judge(cell, Budget()))
        solving.step(1)
    assert said[::2] == ["Hint: make a fork.", "Hint: finish a line."]
    assert said[3] == "Look at the top left, the middle left, the bottom left."
    assert [(each.solved, each.first_try) for each in store.attempts.of("")] == [(True, False)]


def test_lessons_follow_each_other_and_each_player_keeps_their_own_progress(store):
    board = parse_board("ultimate")
    first, second, *_ = lessons_for(board)
    training = training_at(store, MONDAY, "Ann")
    training.start_lesson(first)
    tasks = [training.next_task(Budget()) for _ in range(5)]
    assert [(task.lesson, task.is_example) for task in tasks[::4]] == [
        (first, True),
        (second, True),
    ]
    for task in tasks:
        solve(training, task, wrong_first=not task.is_example)
    ann, bob = (training_at(store, MONDAY, name).logbook.progress() for name in ("Ann", "Bob"))
    assert (ann.next_lesson(board), bob.next_lesson(board), ann.tried) == (second, first, 0)


def test_the_backlog_of_one_board_leaves_the_others_waiting(store):
    save(
        store,
        match_of("e5 d4", board="ultimate").resign(),
        match_of("h8", board="15x15").resign(),
        O_WINS,
    )
    for search in judging.backlog(store, "", parse_board("ultimate"), inf, 3):
        search(Budget())
    waiting = [
        game for is_quick in (True, False) for game in store.judgements.waiting("", 9, is_quick)
    ]
    assert [game.match.board.name for game in waiting] == ["3x3k3", "15x15k5"]
