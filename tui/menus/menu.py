"""Lists to choose from, each leading to the next step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from engine.rules.game import State
from tui.wording.questions import Question

Value = TypeVar("Value")


class Item(NamedTuple):
    title: str
    line: str
    then: Callable[[], "Step"]
    """Does what the choice means, and gives the next step if there is one."""
    keys: str = ""
    """Each of these letters chooses it. The first is shown."""
    note: str = ""
    """More about it, for when it is highlighted."""
    picture: State | None = None
    badge: str = ""
    """A word on how it stands, such as `next`."""
    group: str = ""
    """The heading of the items that start with this one."""
    number: str = ""
    """Typing it chooses an item whose title is a count."""


class Menu(NamedTuple):
    heading: str
    items: Sequence[Item]
    start: int = 0
    """The item that is highlighted at first."""
    rule: str = ""
    """What holds for all of them."""
    is_question: bool = False


class Ask(NamedTuple):
    """For a line of text."""

    heading: str
    use: Callable[[str], "Step"]
    is_name: bool = True
    text: str = ""


Step = Menu | Ask | None


def one_of(
    heading: str,
    choices: dict[Value, tuple[str, str]],
    now: Value,
    then: Callable[[Value], Step],
) -> Menu:
    """Each choice has a title and a line."""
    items = [Item(*words, partial(then, value)) for value, words in choices.items()]
    return Menu(heading, items, [*choices].index(now) if now in choices else 0)


def confirm(question: Question, then: Callable[[], Step], otherwise: Step = None) -> Menu:
    """Only a deliberate yes counts. Enter alone means no."""
    answers = [Item("No", "", lambda: otherwise, "n"), Item(question.yes, "", then, "y")]
    return Menu(question.heading, answers, rule=question.consequence, is_question=True)
