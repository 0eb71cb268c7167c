"""Textual's driver for Windows, without the kitty keyboard protocol."""

from textual.drivers.windows_driver import WindowsDriver

from tui.fullscreen.sequences import KITTY_KEYS_ON_OR_OFF


class PlainKeysDriver(WindowsDriver):
    def write(self, data: str) -> None:
        if not KITTY_KEYS_ON_OR_OFF.fullmatch(data):
            super().write(data)
