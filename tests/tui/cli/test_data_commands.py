"""stats, history, export, import, reset and --plain."""

import os
from dataclasses import replace

import pytest

from storage.rows import new_online_id
from storage.saving import Draft
from tests.storage.test_database import UNUSABLE, files_in
from tests.storage.test_games import MIXED
from tests.storage.test_transfer import CLEAN, as_exported
from tests.support import (
    HEADER,
    O_WINS,
    X_WINS,
    assert_refused,
    catsgame,
    json_lines,
    match_of,
    read_only,
    save,
    stored_matches,
)  # fmt: skip
from tests.terminal import WarmTerminal


def test_with_no_games():
    assert catsgame("stats").stdout == "No games have been finished yet.\n"
    assert catsgame("history").stdout == "No games yet.\n"


def test_stats(store):
    save(store, *MIXED)
    [fields] = json_lines("stats", "--json")
    assert fields == {
        "you": 4, "computer": 1, "cat": 1, "two_player": {"x": 0, "o": 1, "cat": 0},
        "as_x": {"you": 3, "computer": 1, "cat": 1}, "as_o": {"you": 1, "computer": 0, "cat": 0},
        "streak": 2, "best_streak": 2,
    }  # fmt: skip
    assert "--undo --board 4x4k3" in catsgame("reset", "--yes", "--board", "4x4k3").stdout
    assert [json_lines("stats", "--json", "--board", b)[0]["you"] for b in ("3x3", "4x4k3")] == [
        3,
        0,
    ]
    assert "no reset" in catsgame("reset", "--undo").stdout
    assert "undone" in catsgame("reset", "--undo", "--board", "4x4k3").stdout
    words = " ".join(catsgame("stats").stdout.split())
    for row in (
        "You 4, computer 1,",
        "Classic 3×3 Rating in 6 games",
        "Accuracy 75%",
        "Casual 2 0 0",
        "4×4, 3 in a row Rating in 9 games",
        "Casual 1 0 0",
    ):
        assert row in words
    with read_only(store.path):
        assert " ".join(catsgame("stats").stdout.split()) == words


def test_history_and_the_review_as_text(store):
    save(store, X_WINS, match_of(O_WINS, "perfect", "human", assisted=True))
    [newest] = json_lines("history", "--json", "--limit", "1")
    game_id = newest.pop("id")
    assert newest == {
        "started_at": "2026-03-01T12:01:00+00:00", "board": "3x3k3", "x": "perfect", "o": "human",
        "moves": [0, 4, 8, 2, 1, 6], "result": "o", "assisted": True,
        "x_name": None, "o_name": None, "resigned": False, "opening": 0,
    }  # fmt: skip
    assert "2026-03-01 21:01" in catsgame("history", env=os.environ | {"TZ": "JST-9"}).stdout
    review = catsgame("history", game_id[:8]).stdout
    assert "The top right loses: X plays the bottom left" in review
    assert catsgame("history", "last").stdout == review
    assert_refused(catsgame("history", "nonesuch"), "no game 'nonesuch'")
    assert_refused(catsgame("history", "g"), "more than one")


def test_export_and_import_through_files_and_pipes(tmp_path):
    assert catsgame("import", "-", input=CLEAN).stdout == "Imported 2 games.\n"
    catsgame("export", tmp_path / "out.csv")
    copy = ("--db", tmp_path / "copy.db")
    catsgame(*copy, "import", tmp_path / "out.csv")
    assert catsgame("export", "-", *copy).stdout == as_exported(CLEAN)
    assert "skipped 2 already there" in catsgame("import", tmp_path / "out.csv").stdout
    assert_refused(catsgame("import", "-", input=CLEAN + "oops"), "line 4", "Nothing was imported")
    assert_refused(catsgame("import", tmp_path / "absent.csv"), "absent.csv", "No such file")


def test_import_takes_an_encoding_and_names_the_players_that_it_adds(tmp_path):
    polish = tmp_path / "polish.csv"
    polish.write_bytes(CLEAN.replace("false,,", "false,Łukasz,").encode("cp1250"))
    assert_refused(catsgame("import", "--encoding", "utf-8", polish), "not in utf-8")
    assert_refused(catsgame("import", "--encoding", "klingon", polish), "no encoding", "klingon")
    imported = catsgame("import", "--encoding", "cp1250", polish)
    assert imported.stdout == "Imported 2 games.\nNew players: Łukasz.\n"
    assert "New players" not in catsgame("import", "--encoding", "cp1250", polish).stdout


def test_export_says_what_it_leaves_out_and_how_to_move_everything(store, tmp_path):
    told = catsgame("export", tmp_path / "out.csv").stdout
    assert "Puzzle progress" in told
    assert str(store.path) in told


def test_a_stored_name_opens_whatever_python_knows_of_it(store):
    names = ["Mia\U0001fa77", "\U0001faff", "Ann\u3164", "Unnamed", "山田"]
    save(store, *(match_of(X_WINS, names=[name]) for name in names))
    assert [game["x_name"] for game in json_lines("history", "--json")] == names[::-1]
    exported = catsgame("export", "-").stdout
    assert all(name in exported for name in names)
    assert json_lines("stats", "--json", "--player", "Unnamed")[0]["you"] == 1


def test_a_name_with_something_invisible_in_it_means_the_same_player(store):
    save(store, match_of("a1 b1 a2 b2 a3", names=["Ann"]))
    for name in ("Ann\u3164", "Unnamed", "\u3164"):
        catsgame("--plain", "--player", name, input="5\nq\n")
    assert store.players.names() == ["Ann"]
    assert_refused(catsgame("--plain", "--player", "Ann", "--rival", "Ann\u200b"), "same person")


def test_export_never_overwrites_a_database(store, tmp_path):
    assert_refused(catsgame("export", store.path), "is the database")
    save(store, X_WINS)
    (tmp_path / "soft.csv").symlink_to(store.path)
    (tmp_path / "hard.csv").hardlink_to(store.path)
    before = files_in(tmp_path)
    for name in ("soft.csv", "hard.csv"):
        assert_refused(catsgame("export", tmp_path / name), "database")
    assert_refused(catsgame("export", tmp_path / "no" / "x.csv"), "cannot write", status=1)
    assert files_in(tmp_path) == before


def test_reset_undo_and_erase(store):
    save(store, X_WINS)
    for flags in ([], ["--erase"]):
        assert_refused(catsgame("reset", *flags, input="y\n"), "--yes")
    wins = []
    for flags in (["--yes"], ["--undo"], ["--erase", "--yes"]):
        catsgame("reset", *flags)
        wins.append((store.totals().against_computer.won, store.history.count()))
    assert wins == [(0, 1), (1, 1), (0, 0)]


@pytest.mark.parametrize(("answer", "wins"), [("", 1), ("y", 0)])
def test_reset_asks_on_a_terminal_and_defaults_to_no(store, answer, wins):
    save(store, X_WINS)
    with WarmTerminal("reset") as terminal:
        terminal.wait_for("[y/N]")
        terminal.press(f"{answer}\r")
        assert terminal.finish() == 0
    assert store.totals().against_computer.won == wins


@pytest.mark.parametrize(("spoil", "cause"), UNUSABLE[::2])
@pytest.mark.first_run
def test_the_game_refuses_an_unusable_file_and_leaves_it_alone(store, tmp_path, spoil, cause):
    spoil(store.path)
    before = files_in(tmp_path)
    assert_refused(catsgame("--plain", input="5\n"), str(store.path), cause, status=1)
    assert files_in(tmp_path) == before


def test_plain_play_is_in_words_and_shares_the_totals(store):
    typed = "a1\nz9\n1\nmiddle left\nt\nu\n4\n2\n5\n3\nr\nr\nn\n5\n"
    done = catsgame("--plain", "--opponent", "human", input=typed)
    assert (done.returncode, done.stdout.isascii()) == (0, True)
    for words in (
        "z9 is not a cell",
        "The top left is taken.",
        "Try the ",
        "Top row: X, X, X. Middle row: O, O, empty.",
        "X wins with the top row.\nScore: X 1, O 0, draws 0.",
        "The middle left loses: X",
    ):
        assert words in done.stdout
    assert [match.moves for match in stored_matches(store)] == [(0, 3, 1, 4, 2), (4,)]
    assert "Welcome back" in catsgame("--plain").stdout


def test_plain_play_on_a_larger_board_says_when_games_are_not_saved(store):
    save(store, X_WINS)
    with read_only(store.path):
        done = catsgame("--plain", "--board", "5x4k3", "--opponent", "random", input="e4\n")
    assert ("X has e4." in done.stdout, "not being saved" in done.stdout) == (True, True)
    assert "will be saved as soon as" in done.stderr
    assert json_lines("history", "--json")[0]["moves"][0] == 19


def test_plain_ultimate_goes_through_the_csv(tmp_path):
    typed = "5\n51\n5\ne4\n5\n3\n5\nb\n"
    done = catsgame("--plain", "--board", "ultimate", "--opponent", "human", input=typed)
    for words in (
        "Win three small boards",
        "Type two digits",
        "In the top left board: Top row: empty",
        "The center board is won by X. X has none. O has b2, e2, h2.",
        "X's move, in any open board.",
    ):
        assert words in done.stdout
    exported, copy = catsgame("export", "-").stdout, ("--db", tmp_path / "copy.db")
    catsgame("import", "-", *copy, input=exported)
    assert "ultimate,human,human,d4 b2 e4 e2 f4 h2" in catsgame("export", "-", *copy).stdout


def test_players_on_the_command_line(store):
    catsgame(
        "--plain", "--player", " Ann ", "--rival", "Bob", "--side", "o", input="1\n4\n2\n5\n3\n"
    )
    save(store, match_of(X_WINS, names=("ann", "")), X_WINS)
    names = [
        (game["x"], game["x_name"], game["o_name"]) for game in json_lines("history", "--json")
    ]
    assert names == [("human", "Bob", "Ann"), ("human", None, None), ("human", "Ann", None)]
    assert "Ann's statistics" in catsgame("reset", "--yes", "--player", "ANN").stdout
    [bob] = json_lines("stats", "--json", "--player", "bob")
    assert (bob["you"], bob["two_player"], bob["ratings"]) == (0, {"x": 1, "cat": 0, "o": 0}, {})
    assert store.totals().against_computer == (1, 0, 0)
    assert_refused(catsgame("stats", "--player", "Cy"), "the players are Ann, Bob")


def test_the_menus_and_resigning_in_words(store):
    done = catsgame("--plain", input="m\no\nchess\nult\n1\n55\nresign\n\nresign\ny\n")
    for words in (
        "2: Ultimate",
        "not one of the choices",
        "Win three small boards",
        "You resigned.",
        "A rating comes in 9 games",
    ):
        assert words in done.stdout
    [match] = stored_matches(store)
    assert (match.board.name, match.o.name, match.result) == ("ultimate", "level1", "o")


def test_the_ladder_and_the_players_in_words():
    done = catsgame("--plain", input="v\nc\nv\nlevel3\nv\no\nalways\nw\na\nMia\n1\n")
    for words in (
        "Next: beat Level 1: type c",
        "Win to go up.",
        "1: Level 1 - next - Rated 600",
        "you are X against Level 1",
        "you are X against Level 3",
        "Mia is X against Level 1",
    ):
        assert words in done.stdout


@pytest.mark.first_run
def test_puzzles_keep_their_answer_for_the_json(store):
    flags = ("puzzle", "--board", "ultimate", "--seed", "7")
    [puzzle] = json_lines(*flags, "--json")
    assert list(puzzle) == ["board", "moves", "to_move", "goal", "within", "solutions", "idea"]
    assert f"You are {puzzle['to_move'].upper()}" in catsgame(*flags).stdout
    assert not store.path.exists()
    assert_refused(catsgame("puzzle", "--date", "03/01/2026"), "like 2026-03-01")


def test_imported_mistakes_are_puzzles_on_the_command_line_and_in_words():
    catsgame("import", "-", input=f"{HEADER}a,2026-03-01,3x3,human,casual,{O_WINS},,,,\n")
    [puzzle] = json_lines("puzzle", "--mine", "--json")
    assert (puzzle["goal"], puzzle["within"], len(puzzle["moves"])) == ("win", 3, 4)
    done = catsgame("--plain", input=f"p\n{puzzle['solutions'][0] + 1}\na\ng\nq\n")
    for words in ("From your own games", "Right! O played", "The answer is", "Back to the game"):
        assert words in done.stdout
    assert catsgame("puzzle", "--mine").stdout == "No puzzle is due.\n"


def test_a_players_statistics_say_who_won_between_people(store):
    pairs = [("Ann", "Bob"), ("Ann", "Bob"), ("Bob", "Ann")]
    save(store, *(match_of(X_WINS, o="human", names=names) for names in pairs))
    assert "With friends Won Drawn Lost % won Ann 1 0 2" in " ".join(
        catsgame("stats", "--player", "Bob").stdout.split()
    )


def test_the_rows_of_the_history_line_up(store):
    online = replace(Draft.new(match_of(X_WINS, o="human")), id=new_online_id())
    store.save([online, Draft.new(match_of(O_WINS, o="my_own_long_bot.py"))])
    heading, *rows = catsgame("history").stdout.splitlines()
    assert [row[heading.index("Board") :][:5] for row in rows] == ["3x3k3"] * 2
    assert [row[heading.index("Result") :][:4] for row in rows] == ["lost", "X wo"]


def test_of_many_players_only_a_few_are_named():
    rows = "".join(f"g{n},2026-03-01,3x3,human,casual,a1,,,N{n:03},\n" for n in range(500))
    names = "N000, N001, N002, N003, N004 and 495 more"
    assert catsgame("import", "-", input=HEADER + rows).stdout.endswith(f"{names}.\n")
    assert_refused(catsgame("stats", "--player", "Cy"), names)
    told = catsgame("--plain", input="w\n/\nn499\n").stdout
    assert ("N499 is X" in told, "N100" in told) == (True, False)


def test_giving_up_the_daily_puzzle_in_words_asks_first(store):
    done = catsgame("--plain", input="d\na\n\n")
    assert ("Give up today's puzzle?" in done.stdout, store.attempts.of("")) == (True, [])
