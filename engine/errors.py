"""What the engine refuses. Each message names the cause, in words fit to show a person."""


class GameError(ValueError):
    """Input that the game cannot use."""


class NotationError(GameError):
    """Text that cannot be read as a board, a cell or a layout."""


class WrongSizeError(NotationError):
    """A layout with more or fewer cells than its board."""


class RuleError(GameError):
    """Something that reads well, but breaks the rules."""


class PlayerError(GameError):
    """A player gave no usable move. The message follows its name, and says what it did instead."""


class TooSlowError(PlayerError):
    """No answer came in time."""


class CannotStartError(PlayerError):
    """A program cannot be asked anything at all. This message is a sentence of its own."""


def printable(text: str) -> str:
    """Someone's text, with a ? for each character that could drive a terminal."""
    return "".join(sign if sign.isprintable() else "?" for sign in text)


def quoted(text: str, limit: int = 100) -> str:
    """Someone's text for a message: quoted, cut short, with control characters made visible."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
