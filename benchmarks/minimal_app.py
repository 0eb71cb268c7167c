"""The yardstick for starting up: the least that a Textual app with one query can be."""

import sys

from sqlalchemy import URL, create_engine, text
from textual.app import App, ComposeResult
from textual.widgets import Static


class Minimal(App[None]):
    def compose(self) -> ComposeResult:
        with create_engine(URL.create("sqlite", database=sys.argv[1])).connect() as connection:
            yield Static(f"{connection.scalar(text('SELECT count(*) FROM games'))} games counted")


if __name__ == "__main__":
    Minimal().run()
