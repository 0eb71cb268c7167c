"""Remembered options, as names and text. Each is saved alone, so copies do not undo each other."""

from sqlalchemy import insert, select

from storage.database import Database
from storage.schema import settings


def load_settings(database: Database) -> dict[str, str]:
    with database.reading() as connection:
        return {row.name: row.value for row in connection.execute(select(settings))}


def save_settings(database: Database, changed: dict[str, str]) -> None:
    with database.writing() as connection:
        rows = [{"name": name, "value": value} for name, value in changed.items()]
        connection.execute(insert(settings).prefix_with("OR REPLACE"), rows)
