from random import Random

import pytest
from textual import events

from tui.fullscreen.posix_driver import messages_of
from tui.fullscreen.sequences import SequenceReader


def keys_in(*writes):
    """None stands for a long pause."""
    reader, sequences = SequenceReader(), []
    for data in (*writes, None):
        sequences += reader.give_up() if data is None else reader.feed(data)
    messages = [message for sequence in sequences for message in messages_of(sequence)]
    return [message.key for message in messages if isinstance(message, events.Key)]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"\x1b", ["escape"]),
        (b"\x1bb\x1bf\x1b\x1b[A", ["escape", "b", "escape", "f", "escape", "up"]),
        (b"\x1b]\x1b[", ["escape", "right_square_bracket", "escape", "left_square_bracket"]),
        (b"\x1bOA\x1b[5~\x1b[1089;5u", ["up", "pageup", "ctrl+с"]),
        (b"1\xe92\xc3\xa9", ["1", "2", "é"]),
        (b"\x1b[M 555\x1b[[A\x1b[12;34", ["5", "f1"]),
        (b"\x1b[200~123", []),
    ],
)
def test_keys_are_the_same_however_they_are_cut(data, keys):
    assert keys_in(data) == keys_in(*(bytes([byte]) for byte in data)) == keys


def test_after_any_bytes_a_pause_and_a_key_is_that_key():
    rng = Random(1)
    pieces = [
        b"\x1b",
        b"\x1b[",
        b"\x1b[<",
        b"200~",
        b";",
        b":",
        b"9999999",
        *map(str.encode, "uMm~t"),
    ]
    for _ in range(600):
        reader = SequenceReader()
        reader.feed(b"".join(rng.choice([*pieces, rng.randbytes(1)]) for _ in range(12)))
        reader.give_up()
        assert reader.feed(b"q") == ["q"]


REPORTS = [b"\x1b[<35;40;12M", b"\x1b[<0;5;7m", b"\x1b[MC55", b"\x1b[67;40;12M", b"\x1b[6~"]
HARMLESS = {"escape", "left_square_bracket"}


@pytest.mark.parametrize("report", [*REPORTS, b"\x1b[200~1 2 3\x1b[201~"])
def test_a_report_that_a_slow_link_has_split_is_no_move_and_the_next_key_is(report):
    for cut in range(1, len(report)):
        *spurious, last = keys_in(report[:cut], None, report[cut:] + b"9")
        assert (set(spurious) <= HARMLESS, last) == (True, "9"), cut


def test_a_mouse_report_that_comes_a_byte_at_a_time_is_no_move():
    writes = [piece for byte in REPORTS[0] for piece in (bytes([byte]), None)]
    assert keys_in(*writes, b"9") == ["escape", "left_square_bracket", "9"]


def test_keys_that_are_typed_after_escape_are_kept():
    assert keys_in(b"\x1b", None, b"[", None, b"5") == ["escape", "left_square_bracket", "5"]
    assert keys_in(b"\x1b", None, b"O", None, b"5") == ["escape", "O", "5"]
