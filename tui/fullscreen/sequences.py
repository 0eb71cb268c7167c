"""Cutting what a terminal sends into whole keys and reports, before Textual names them.

Textual's own parser takes Esc and a quick next key for Alt, and types out any sequence that it
does not know, digits and all, which here would be moves.
"""

import re
from codecs import getincrementaldecoder
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

ESC = "\x1b"
ESCAPE_WAIT, SEQUENCE_WAIT = 0.025, 0.5
"""Seconds to wait for more after a lone Esc, and after the start of a longer sequence."""

WHOLE = re.compile(
    r"""\x1b\[200~ .*? \x1b\[201~            # a paste
      | \x1b\[M ...                          # the mouse, in its oldest form
      | \x1b\[\[ [A-E]                       # F1 to F5 on the Linux console
      | \x1b\[ (?!200~|[M\[]) [0-?]* [ -/]* [@-~]
      | \x1bO [A-DFHMP-Sa-dj-y]
      | \x1b (?:\]\d+; | P[\d>!][|$+]) [^\a\x1b]* (?:\a | \x1b\\)  # an answer to a question
      | [^\x1b]""",
    re.VERBOSE | re.DOTALL,
)
UNFINISHED = re.compile(
    r"\x1b (?: \[200~.* | \[M.{0,2} | \[[0-?]*[ -/]* | \[\[ | O )?", WHOLE.flags
)
UNWANTED = re.compile(
    r"""\x1b\[< (?:12[89]|1[3-9]\d) ;  # Back and the other extra buttons would pass for the first.
      | \x1b\[ (?:\?2048|48) ;         # Sizes come by signal, and the mouse is counted in cells.
      | \x1b [\]P]""",
    re.VERBOSE,
)


class SequenceReader:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._unread = ""

    @property
    def seconds_to_wait(self) -> float | None:
        """When to call `give_up`, unless more has come by then."""
        if not self._unread:
            return None
        return ESCAPE_WAIT if len(self._unread) <= 2 else SEQUENCE_WAIT

    def feed(self, data: bytes) -> list[Message]:
        text, start, messages = self._unread + self._decode(data), 0, []
        while start < len(text):
            if whole := WHOLE.match(text, start):
                messages += _messages(whole[0])
                start = whole.end()
            elif UNFINISHED.fullmatch(text, start):
                break
            else:
                messages.append(events.Key("escape", ESC))
                start += 1
        self._unread = text[start:]
        return messages

    def give_up(self) -> list[Message]:
        """Nothing more came. So that was Esc, perhaps with one key; anything longer is dropped."""
        text, self._unread = self._unread, ""
        return [events.Key("escape", ESC), *_messages(text[1:])] if 0 < len(text) <= 2 else []


def _messages(sequence: str) -> list[Message]:
    """A new parser for each, so that one which it does not know is forgotten with it."""
    if sequence and not UNWANTED.match(sequence):
        with suppress(ValueError, OverflowError):  # It trusts the numbers in a sequence.
            parser = XTermParser()
            is_paste = sequence.startswith(f"{ESC}[200~")
            messages = list(parser.feed(sequence))
            return messages if is_paste or len(messages) == 1 else []
    return []
