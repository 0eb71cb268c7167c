"""Remembered options, as names and text. Each is saved alone, so copies do not undo each other."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from storage.database import Repository
from storage.schema import settings


class Setting(NamedTuple):
    name: str
    value: str


class Settings(Repository):
    def load(self) -> dict[str, str]:
        with self._database.reading() as connection:
            return {name: str(value) for name, value in connection.execute(select(settings))}


def save_setting(connection: Connection, setting: Setting) -> None:
    connection.execute(insert(settings).prefix_with("OR REPLACE"), setting._asdict())
