"""Grading games on larger boards, which takes too long to do as they are saved or imported."""

from sqlalchemy import select, update

from engine.analysis.review import grade
from engine.search.budget import Budget
from storage.database import Database
from storage.history import fetch
from storage.rows import Game
from storage.schema import games

MOST_AT_A_TIME = 200


def grade_waiting_games(database: Database, budget: Budget) -> int:
    """Grade the newest ungraded games while the budget lasts, and say how many that was."""
    waiting = select(games.c.number).where(
        games.c.result.is_not(None), games.c.side.is_not(None), games.c.judged.is_(None)
    )
    newest = waiting.order_by(games.c.number.desc()).limit(MOST_AT_A_TIME)
    grades = {}
    for game in fetch(database, select(games).where(games.c.number.in_(newest))):
        if not isinstance(game, Game):
            continue
        earned = grade(game.match, budget)
        if budget.is_spent:
            break  # That grade was cut short, so it waits for the next time.
        grades[game.id] = earned
    if grades:
        with database.writing() as connection:
            for game_id, earned in grades.items():
                connection.execute(update(games).where(games.c.id == game_id), earned._asdict())
    return len(grades)
