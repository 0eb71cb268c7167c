"""Keeping people's text from being run as a formula by a spreadsheet."""

import re

NEEDS_GUARD = tuple("=+-@'＝＋－＠")
"""The first characters that need a guard: a leading apostrophe, which keeps a cell text.

A spreadsheet would otherwise run the cell as a formula, or drop the text's own apostrophe.
"""

# Quotes keep only a row's first cell whole under another separator, so a guard follows each one.
_MIGHT_START_A_CELL = r'(?<![^,;|\s"])'
_BEFORE_A_FORMULA = f"(?=[{re.escape(''.join(NEEDS_GUARD))}])"


def guarded(text: str) -> str:
    return re.sub(_MIGHT_START_A_CELL + _BEFORE_A_FORMULA, "'", text) if text else ""


def unguarded(text: str) -> str:
    return re.sub(f"{_MIGHT_START_A_CELL}'{_BEFORE_A_FORMULA}", "", text) if "'" in text else text


def as_prose(text: str) -> str:
    """Guard text that is never read back. A space starts no cell here, so sentences stay whole."""
    return re.sub(r'((?:^|[,;|\t])[\s"]*)(?!\')' + _BEFORE_A_FORMULA, r"\1'", text)
