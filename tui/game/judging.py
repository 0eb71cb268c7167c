"""Getting stored games judged. Any thread may do this, and a database in trouble stops nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from engine.games import kind_of
from engine.puzzles.own import plies_to_practise
from engine.review.comments import Judgement
from engine.review.explanation import explain
from engine.review.judge import judge, judge_whole
from engine.rules.game import Rules, canonical_form
from engine.search.budget import Budget, OutOfTimeError
from storage.errors import DatabaseError
from storage.judgements import Findings, Mistake
from storage.rows import Entry, Game
from storage.store import Store

BATCH = 100


def judging(store: Store, game: Game, budget: Budget) -> Iterator[Judgement]:
    """Yield the stored judgement of a game, or else the judge's as it grows, and store that."""
    is_kept = game.id and not kind_of(game.match.board).is_solved
    with suppress(DatabaseError):
        if is_kept and (stored := store.judgements.load(game)):
            yield stored
            return
    for judgement in judge(game.match, budget):
        if is_kept and judgement.is_whole:
            with suppress(DatabaseError):
                store.judgements.keep({game: _findings_in(judgement)})
        yield judgement


def judgement_of(store: Store, game: Game, budget: Budget) -> Judgement:
    return [Judgement.blank(game.match), *judging(store, game, budget)][-1]


def judge_quick_games(store: Store, player: str | None, budget: Budget) -> int:
    """Work through the backlog on 3×3 while the budget lasts, and count the games."""
    count = 0
    while judged := _judge(store, player, budget, BATCH, True):
        count += judged
    return count


def judge_the_latest_quick_games(store: Store, player: str | None) -> None:
    """Judge enough of the backlog on 3×3 for the accuracy to be up to date."""
    _judge(store, player, Budget(), BATCH, True)


def judge_a_long_game(
    store: Store, player: str | None, budget: Budget, board: Rules | None = None
) -> int:
    """Judge the newest waiting game on a larger board, which takes seconds. Return 1 or 0."""
    return _judge(store, player, budget, 1, False, board)


def backlog(
    store: Store, player: str | None, board: Rules, seconds: float = 2.0, long_games: int = 10
) -> list[Callable[[Budget], int]]:
    """Return searches that work on one board's backlog. Each counts the games that it judged."""

    def quick_ones(budget: Budget) -> int:
        with budget.at_most(seconds):
            return judge_quick_games(store, player, budget)

    if kind_of(board).is_solved:
        return [quick_ones]
    return [partial(judge_a_long_game, store, player, board=board)] * long_games


def _judge(
    store: Store,
    player: str | None,
    budget: Budget,
    most: int,
    are_quick: bool,
    board: Rules | None = None,
) -> int:
    judged: dict[Entry, Findings | None] = {}
    with suppress(DatabaseError, OutOfTimeError):
        for entry in store.judgements.waiting(player, most, are_quick, board):
            if not budget.is_spent:
                judged[entry] = (
                    _findings_in(judge_whole(entry.match, budget))
                    if isinstance(entry, Game)
                    else None
                )
        if judged:
            store.judgements.keep(judged)
        return len(judged)
    return 0


def _findings_in(judgement: Judgement) -> Findings:
    match, slips, mistakes = judgement.match, judgement.slips(), []
    for ply in plies_to_practise(judgement):
        position = match.positions[ply]
        if match.seat(position.turn).kind == "player":
            cause = explain(position, match.moves[ply], slips[ply]).cause
            mistakes.append(Mistake(ply, canonical_form(position), " ".join(cause or ())))
    return Findings(judgement, mistakes)
