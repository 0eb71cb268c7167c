"""What the gate makes of each event before any screen sees it."""

import pytest
from textual import events

from tui.fullscreen.gate import InputGate


def mouse(kind, button=0):
    return kind(None, 0, 0, 0, 0, button, False, False, False)


@pytest.mark.parametrize(
    ("event", "meant"),
    [
        (events.Key("alt+5", "5"), [("escape", None), ("5", "5")]),
        (events.Key("alt+left", None), [("alt+left", None)]),
        (events.Key("ctrl+j", None), [("enter", None)]),
        (mouse(events.MouseScrollUp), [("wheel_up", None)]),
        (mouse(events.MouseScrollDown), [("wheel_down", None)]),
        (mouse(events.MouseDown, 3), []),
        (mouse(events.MouseUp, 2), []),
    ],
)
def test_each_event_becomes_the_keys_that_were_meant_in_their_order(event, meant):
    gate = InputGate(None, None)
    gate.put(event)
    keys = [gate.waiting.get_nowait() for _ in range(gate.waiting.qsize())]
    assert [(each.key, each.character) for each in keys] == meant
