"""Textual's list and scrolling box, with this game's keys."""

from rich.segment import Segment
from textual.containers import VerticalScroll
from textual.strip import Strip
from textual.widgets import OptionList

from tui.fullscreen.keys import HasActions
from tui.game.actions import CHOOSE, SCROLL


class ChoiceList(HasActions, OptionList, inherit_bindings=False, actions=CHOOSE):
    """One line for each choice. A pointer marks the highlighted one, in case there is no colour."""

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
