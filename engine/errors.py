"""The engine's errors. Each message names the cause, in words fit to show a person."""


class GameError(ValueError):
    """Input that the game cannot use."""


class NotationError(GameError):
    """Text that cannot be read as a board, a cell or a layout."""


class WrongSizeError(NotationError):
    """A layout with more or fewer cells than its board."""


class RuleError(GameError):
    """Input that is well formed, but breaks the rules."""


class PlayerError(GameError):
    """A player gave no usable move.

    The message says what the player did instead, and is worded to follow the player's name.
    """


class TooSlowError(PlayerError):
    """No answer came in time."""


class CannotStartError(PlayerError):
    """A player's program could not be started. The message is a sentence of its own."""


def printable(text: str) -> str:
    """Replace each character that could control a terminal with a question mark."""
    return "".join(sign if sign.isprintable() else "?" for sign in text)


def quoted(text: str, limit: int = 100) -> str:
    """Quote someone's text for a message, cutting it short and escaping control characters."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
