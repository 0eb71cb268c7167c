"""Remembered options, as names and text. Each is saved alone, so copies do not undo each other."""

from sqlalchemy import insert, select

from storage.database import Database
from storage.schema import settings


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self) -> dict[str, str]:
        with self._database.reading() as connection:
            return {name: str(value) for name, value in connection.execute(select(settings))}

    def save(self, changed: dict[str, str]) -> None:
        with self._database.writing() as connection:
            rows = [{"name": name, "value": value} for name, value in changed.items()]
            connection.execute(insert(settings).prefix_with("OR REPLACE"), rows)
