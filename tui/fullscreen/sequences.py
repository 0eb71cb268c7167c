"""Cutting what a terminal sends into whole keys and reports, before Textual names them.

Textual's own parser takes Esc and a quick next key for Alt, and types out any sequence that it
does not know, digits and all, which here would be moves.
"""

import re
from codecs import getincrementaldecoder

ESC = "\x1b"
KITTY_KEYS_ON_OR_OFF = re.compile(r"\x1b\[[<>]\d*u")
"""The sequences that turn the kitty keyboard protocol on or off.

They are never sent, since in that protocol Ctrl+C depends on the keyboard's layout.
"""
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
LATE_WHOLE = re.compile(
    r"""\x1b (?: \[200~ .*? \x1b\[201~ | \[M... | \[ [<\d] [\d;-]+ [Mm]
               | \[ [\d;]* [A-DFHIO~] | O[A-D] )""",
    WHOLE.flags,
)
LATE_UNFINISHED = re.compile(r"\x1b\[ (?: 200~.* | M.{0,2} | <[\d;-]* | \d+;[\d;]* )", WHOLE.flags)
"""Patterns that tell the late rest of a paste, a mouse report or a special key from typing."""


class SequenceReader:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._unread = ""
        self._given_up = ""
        """The start of what may have been a sequence. Over a slow link, the rest can still come."""

    @property
    def seconds_to_wait(self) -> float | None:
        """How long to wait for more input before calling `give_up`, or None if all is read."""
        if not self._unread:
            return None
        return ESCAPE_WAIT if len(self._unread) <= 2 else SEQUENCE_WAIT

    def feed(self, data: bytes) -> list[str]:
        text, start, sequences = self._unread + self._without_late_part(self._decode(data)), 0, []
        while start < len(text):
            whole = WHOLE.match(text, start)
            if not whole and UNFINISHED.fullmatch(text, start):
                break
            sequences.append(whole[0] if whole else ESC)
            start += len(sequences[-1])
        self._unread = text[start:]
        return sequences

    def give_up(self) -> list[str]:
        """Stop waiting for the rest of a sequence, and return the keys that it stood for.

        Esc, alone or with one more character, counts as typed. Anything longer is dropped.
        """
        text, self._unread = self._unread, ""
        self._given_up = text or self._given_up
        return list(text) if len(text) <= 2 else []

    def _without_late_part(self, text: str) -> str:
        joined, self._given_up = self._given_up + text, ""
        if joined == text or text in ("q", "\x03"):  # Quitting always works.
            return text
        if late := LATE_WHOLE.match(joined):
            return joined[late.end() :]
        if LATE_UNFINISHED.fullmatch(joined):
            self._given_up = joined
            return ""
        if joined == f"{ESC}[":  # That may be the key [, so it passes.
            self._given_up = joined
        return text
