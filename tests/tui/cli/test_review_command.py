import pytest

from engine import GameError, parse_board
from storage.rows import spell_moves
from storage.transfer.foreign import read_game
from tests.support import O_WINS, assert_refused, catsgame, json_lines, save
from tests.terminal import WarmTerminal

MOVES = "h8 i9 j10 k2"
PISKVORK = "Piskvorky 15x15, 11:11, 0\r\n8,8,10\r\n9,9,0\r\n10,10,3\r\n11,2,7\r\n"
PISKVORK += "a.exe\r\nb.exe\r\n-1\r\n1,1,1\r\n"
SGF = "(;GM[4]SZ[15]C[a \\] (;B[aa\\])];B[hh];W[ii](;B[jj]C[é];W[kb])(;B[aa]))\nfrom a site"


@pytest.mark.parametrize(
    "text",
    [
        *("h8i9j10k2", "H8, I9, J10, K2", "1. H8 I9 2. J10 K2# 0-1", "1.h8 i9\n2.j10 k2 1/2-1/2"),
        '[Event "e4 club"]\r\n[Black "a1"]\r\n\r\n1. H8 I9 2. J10 K2 *',
        *(PISKVORK, SGF, SGF.replace("SZ[15]", "FF[4]")),
    ],
)
def test_a_game_as_it_is_really_written(text):
    match = read_game(text, None).game.match
    assert (match.board.name, spell_moves(match)) == ("15x15k5", MOVES)


@pytest.mark.parametrize(("text", "name"), [(O_WINS, "3x3k3"), ("e5 e6 e8 f6", "ultimate")])
def test_a_list_tells_its_game_unless_a_board_is_given(text, name):
    assert read_game(text, None).game.match.board.name == name
    assert read_game(text, parse_board("9x9")).game.match.board.name == "9x9k5"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("h8 i9\nj10 z3", "line 2, move 4: z3 is not a cell"),
        ("h8 hello", "move 2: 'hello' is not a cell"),
        ("h8 i9 h8", "move 3 is h8, but h8 is taken"),
        ("e5 e6 e8 f6 g7 a2 i9", "move 7 is i9, but the move must be in"),
        ("h8 a1 i8 a3 j8 a5 k8 a7 l8 a9", "move 10 is a9, but the game is already over"),
        (" \n", "has no moves"),
        (PISKVORK.replace("15x15", "20x20"), "sides run from 3 to 15"),
        (PISKVORK.replace("9,9", "16,9"), "line 3: '16,9,0' is off the board"),
        (SGF.replace("GM[4]", "GM[1]"), "another game"),
        (SGF.replace("SZ[15]", "AB[aa]"), "move 1: stones are set up"),
        (SGF.replace("W[ii]", "W[]"), "move 2: '' is a pass"),
        (SGF.replace("W[ii]", "B[ii]"), "move 2: B moves twice"),
        ("(;GM[4];B[hh]", "not a whole SGF file"),
    ],
)
def test_what_is_no_game_gets_its_cause_and_place(text, cause):
    with pytest.raises(GameError, match=cause):
        read_game(text, None)


def test_a_game_that_goes_on_after_six_in_a_row_is_reviewed_up_to_there():
    game, note = read_game("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1 k9 o15", None)
    assert (len(game.match.moves), game.match.result, "six in a row" in note) == (11, "x", True)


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
        "line": [6, 3, 7], "proven": True, "idea": "fork",
    }  # fmt: skip
    assert reason in catsgame("review").stdout == catsgame("history", "last").stdout


def test_what_cannot_be_reviewed_is_refused(tmp_path):
    (tmp_path / "large.psq").write_text("h8 " * 400_000)
    (tmp_path / "wide.txt").write_text("h8 i9 i9", encoding="utf-16")
    assert_refused(catsgame("review", tmp_path / "large.psq"), "limit of 1 MB")
    assert_refused(catsgame("review", tmp_path / "wide.txt"), "wide.txt", "move 3")
    assert_refused(catsgame("review", "nowhere.sgf"), "no game or file")
    assert_refused(catsgame("review", "--board", "3x3", "--moves", SGF), "is a game on 15x15k5")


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
