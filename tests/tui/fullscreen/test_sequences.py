from random import Random

import pytest
from textual import events

from tui.fullscreen.sequences import SequenceReader


def keys_in(*writes):
    reader = SequenceReader()
    messages = [message for data in writes for message in reader.feed(data)] + reader.give_up()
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
        assert [message.key for message in reader.feed(b"q")] == ["q"]
