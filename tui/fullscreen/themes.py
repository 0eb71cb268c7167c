"""The colours. Nothing depends on them: every state also has a shape or a word."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme


def _theme(name: str, base: Theme, background: str, text: str, accent: str, **inks: str) -> Theme:
    scrollbar = {f"scrollbar{state}": inks["faint"] for state in ("", "-hover", "-active")}
    track = {f"scrollbar-background{state}": background for state in ("", "-hover", "-active")}
    return replace(
        base,
        name=name,
        background=background,
        foreground=text,
        accent=accent,
        variables=base.variables | scrollbar | track | inks,
    )


THEMES = (
    _theme(
        "dark",
        BUILTIN_THEMES["textual-dark"],
        background="#14161f",
        text="#e6e7e9",
        accent="#ffd479",
        x="#ff9668",
        o="#62ccf5",
        cat="#c3a6ff",
        win="#7fdc9b",
        loss="#ff7a93",
        muted="#a0a3b1",
        faint="#6f7389",
        grid="#4a4e62",
        tint="#2a2c36",
        threat="#47242f",
    ),
    _theme(
        "light",
        BUILTIN_THEMES["textual-light"],
        background="#fbf8f1",
        text="#2a2c38",
        accent="#8a5a00",
        x="#c9481a",
        o="#0b6fa8",
        cat="#7345c7",
        win="#17753a",
        loss="#bf2448",
        muted="#5e6174",
        faint="#85879a",
        grid="#b9b5ab",
        tint="#ede7d8",
        threat="#f8d9dc",
    ),
    # The terminal's own 16 colours, of which these can be read on both dark and light.
    _theme(
        "terminal",
        BUILTIN_THEMES["ansi-dark"],
        background="ansi_default",
        text="ansi_default",
        accent="ansi_default",
        x="ansi_bright_red",
        o="ansi_cyan",
        cat="ansi_magenta",
        win="ansi_green",
        loss="ansi_bright_red",
        muted="ansi_default",
        faint="ansi_bright_black",
        grid="ansi_bright_black",
        tint="ansi_default",
        threat="ansi_default",
    ),
)

OUTCOME_INKS = {"won": "$win", "lost": "$loss", "cat": "$cat", "X won": "$x", "O won": "$o"}
RESULT_INKS = {"x": "$x", "o": "$o", "d": "$cat", None: "$faint"}
