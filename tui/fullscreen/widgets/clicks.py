"""A click is an action, like a key. Widgets only say which of their parts stands for which."""

from textual.content import Content
from textual.errors import NoWidget
from textual.screen import Screen
from textual.style import Style
from textual.widget import Widget

ACTION = "action"
"""The name under which a style carries one. Textual's own `@click` would run out of turn."""


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({ACTION: action}))


class ClickableBox(Widget):
    """A widget that is one target as a whole, border and children included."""

    click_action = ""


def action_at(screen: Screen[object], x: int, y: int) -> str | None:
    try:
        widget, _ = screen.get_widget_at(x, y)
    except NoWidget:
        return None
    boxes = (each for each in widget.ancestors_with_self if isinstance(each, ClickableBox))
    if box := next(boxes, None):
        return box.click_action
    action: str | None = screen.get_style_at(x, y).meta.get(ACTION)
    return action
