import json

from tests.support import O_WINS, assert_refused, catsgame, json_lines, save
from tests.terminal import WarmTerminal

SGF = "(;GM[4]SZ[5];B[cc];W[dd])(;GM[4]SZ[5]RE[W+R];B[bb])"


def test_one_game_of_several_with_its_note_and_its_resignation():
    first = catsgame("review", "-", input=SGF).stdout
    second = json.loads(catsgame("review", "--game", 2, "--json", "-", input=SGF).stdout)
    assert "This is game 1 of 2" in first
    assert (second["moves"], second["result"], second["resigned"]) == ([6], "o", True)
    assert "game 2 of 2" in second["note"]
    assert_refused(catsgame("review", "--game", 3, "-", input=SGF), "2 games")
    assert_refused(catsgame("review", "--game", 2), "no file")


def test_the_json_of_a_stored_game_and_of_the_same_from_elsewhere(store):
    save(store, O_WINS)
    [stored], [foreign] = (
        json_lines("review", "--json"),
        json_lines("review", "--json", "-", input=O_WINS),
    )
    assert (stored, store.history.count()) == (foreign, 1)
    assert (stored["result"], stored["turning_point"], stored["key_moments"]) == ("o", 5, [4, 5])
    reason = stored["comments"][4].pop("reason")
    assert stored["comments"][4] == {
        "number": 5, "side": "x", "cell": 1, "verdict": "missed win", "better": 6,
        "line": [6, 3, 7], "better_line": [6, 3, 7], "proven": True, "idea": "fork",
    }  # fmt: skip
    assert reason in catsgame("review").stdout == catsgame("history", "last").stdout


def test_what_cannot_be_reviewed_is_refused(tmp_path):
    (tmp_path / "large.psq").write_text("h8 " * 400_000)
    (tmp_path / "wide.txt").write_text("h8 i9 i9", encoding="utf-16")
    assert_refused(catsgame("review", tmp_path / "large.psq"), "limit of 1 MB")
    assert_refused(catsgame("review", tmp_path / "wide.txt"), "wide.txt", "move 3")
    assert_refused(catsgame("review", "nowhere.sgf"), "no game or file")
    assert_refused(catsgame("review", "--board", "3x3", "--moves", SGF), "is a game on 5x5k5")


def test_on_a_terminal_it_opens_the_screen_and_stores_nothing(store):
    with WarmTerminal("review", "--moves", O_WINS) as terminal:
        terminal.wait_for("The game turned here")
        terminal.press("7")
        terminal.wait_for("Right!")
        terminal.press("q")
        assert terminal.finish() == 0
    assert (store.history.count(), store.attempts.of(None)) == (0, [])


def test_plain_play_hides_the_answers_until_they_are_tried_for_or_asked_for():
    said = catsgame("--plain", "--seed", "1", input="1\n2\n4\nr\np\n9\n7\ng\nr\n").stdout
    story, puzzle, answers = said.replace("Back to the game", "from the game that").split(
        "from the game that"
    )
    assert ("Move 5: The turning point" in story, "was better" in story) == (True, False)
    assert ("loses: O plays" in puzzle, "Solved!" in puzzle) == (True, True)
    assert "The bottom left was better" in answers
