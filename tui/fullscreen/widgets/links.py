"""Text with parts that can be clicked."""

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widgets import Static


def link(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))


class LinkedText(Static):
    """Its links keep their own colours, where Textual would underline them."""

    auto_links = reactive(False)
