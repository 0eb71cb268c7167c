"""What panels are made of: a list, a scrolling box, and text with parts that can be clicked."""

from rich.segment import Segment
from textual.containers import VerticalScroll
from textual.content import Content
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.widgets import OptionList, Static

from engine.puzzles.lessons import Lesson
from tui.fullscreen.keys import HasActions
from tui.game.actions import CHOOSE, LESSON, SCROLL


class ChoiceList(HasActions, OptionList, inherit_bindings=False, actions=CHOOSE):
    """A list with a line for each choice. A pointer marks the highlight, in case of no colour."""

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        style = self.get_component_rich_style("option-list--option-highlighted")
        return Strip.join([Strip([Segment("▸", style)]), line.crop(1)])


class Scroller(HasActions, VerticalScroll, actions=SCROLL):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.show_vertical_scrollbar

    def watch_show_vertical_scrollbar(self) -> None:
        self.refresh_bindings()


def link(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))


def lesson_link(lesson: Lesson) -> Content:
    words = Content.assemble((f"{LESSON.key_title} ", "bold $accent"), f"Learn: {lesson.title}")
    return link(words, LESSON.name)


def badge(word: str) -> Content:
    """Style the word for the state of a rung or a player. `done` becomes a tick."""
    if word == "done":
        return Content.styled("✓", "bold $win")
    return Content.styled(word, "bold $accent")


class LinkedText(Static):
    """Text whose links keep their own colours, where Textual would underline them."""

    auto_links = reactive(False)
