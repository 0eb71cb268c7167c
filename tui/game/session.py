"""The flow of play: move, reply, undo, save. The screen and `--plain` both run on it."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from engine.errors import RuleError
from engine.opponents.player import Player
from engine.opponents.roster import COMPUTERS
from engine.rules.game import Side, other
from engine.rules.match import Match
from storage.errors import DatabaseError
from storage.rows import Game
from storage.store import Store
from tui.game.dealer import Dealer
from tui.game.friend import Friend
from tui.game.options import Options
from tui.game.preferences import Preferences
from tui.game.scorekeeper import BUSY_TIMEOUT_IN_PLAY, LastRun, Scorekeeper
from tui.game.standing import Contest, Reward, Standing, forfeited_if_lost, may_be_rated
from tui.game.thinking import Reply


class Session:
    """The game in play. The `Dealer` says what it starts as, and the `Scorekeeper` saves it.

    An action that is not allowed raises a GameError that says why.
    """

    match: Match

    def __init__(
        self,
        store: Store,
        flags: dict[str, str] | None = None,
        seed: int | None = None,
        programs: Mapping[str, Player] = {},
    ) -> None:
        """`flags` are options for this run only. No program is run but those in `programs`."""
        self.programs = programs
        self.guards_the_game = False
        """Whether leaving any unfinished game is asked about, and not only leaving a friend."""
        self.failure = ""
        """What the opponent did instead of moving. The game waits for it to be asked again."""
        self.keeper = Scorekeeper(store)
        self.store = store.with_busy_timeout(BUSY_TIMEOUT_IN_PLAY)
        """The store, for reading only. Changes go through the keeper."""
        self.preferences = Preferences(self.keeper, flags or {})
        self.standing = Standing(self.keeper, self.preferences)
        self.rng = Random(seed)
        self.dealer = Dealer(self.preferences, self.standing, programs, self.rng)
        self.complaints: list[str] = []
        """Messages to show the person, such as about stored data that could not be used."""
        self.reward = Reward()
        self.friend: Friend | None = None
        """The opponent, while that is a person on another machine."""
        self.wake: Callable[[], object] = lambda: None
        """A callback for when the friend has news, which should lead to `friend.hear`.

        It is called on another thread.
        """
        self.resumed = False
        self.left_game: Match | None = None
        """The unfinished game that the player left for this one, kept until this has a move."""
        self._awaits_last_run = False
        """Whether the store could not be read at the launch, and no game has been begun since."""
        self._launched_at = datetime.now(UTC)
        self._open_first_game()

    @property
    def options(self) -> Options:
        return self.preferences.options

    @property
    def game(self) -> Game | None:
        """The match as it is stored, once a person has moved in it."""
        return self.keeper.game

    @property
    def opponent(self) -> Player | None:
        """The computer or program that is the opponent, or None when two people play."""
        return {**COMPUTERS, **self.programs}.get(self.match.opponent.word)

    @property
    def awaits_opponent(self) -> bool:
        match, friend = self.match, self.friend
        if friend and not match.result:
            return match.position.turn == friend.side or not friend.has_a_game
        return match.computer_to_move

    @property
    def own_side(self) -> Side | None:
        """The side of the person at this keyboard, or None when both people are here."""
        return other(self.friend.side) if self.friend else self.match.person

    @property
    def is_with_a_friend(self) -> bool:
        """Whether an online friend is connected, or may come back to an unfinished game."""
        if not (friend := self.friend) or friend.ended or not friend.has_a_game:
            return False
        return friend.is_connected or not self.match.result

    @property
    def is_under_way(self) -> bool:
        return self.match.has_begun and not self.match.result

    @property
    def finished_game(self) -> Game | None:
        return self.game if self.match.result else None

    @property
    def lost_game(self) -> Game | None:
        """The game in play, if a person has lost it."""
        loser = self.match.loser
        return self.game if loser and self.own_side in (loser, None) else None

    @property
    def help_costs_the_rating(self) -> bool:
        return may_be_rated(self.match)

    @property
    def contest(self) -> Contest:
        return self.standing.contest(self.match, self.own_side if self.friend else None)

    @property
    def trouble(self) -> DatabaseError | None:
        """Why nothing is being saved, while that lasts."""
        return self.keeper.trouble

    def catch_up(self) -> None:
        """Save what had to wait, and notice what other programs have changed."""
        self.keeper.catch_up()
        self.follow_new_names()
        if self._awaits_last_run and self.keeper.last_run:
            # A game that began after this launch belongs to another running copy.
            self._open_first_game(started_by=self._launched_at)

    def follow_new_names(self) -> None:
        renamed, self.keeper.renamed = self.keeper.renamed, {}
        self.preferences.follow(renamed)
        self.standing.follow(renamed)
        self.match = self.match.renamed(renamed)

    def close(self) -> Path | None:
        """Hang up and save. Return the file in which unsaved work was set aside, if any."""
        self.hang_up()
        if not self.resumed:  # A game that was only looked at may be in play in another copy.
            self._forfeit_if_lost()
        return self.keeper.close()

    def play(self, cell: int) -> None:
        """Play a person's move."""
        self._expect_persons_turn()
        after = self.match.play(cell)
        self._awaits_last_run = False
        self.commit_match(after)

    def accept(self, reply: Reply) -> None:
        """Take what `find_reply` found, unless the game has changed since it was asked."""
        if reply.asked is not self.match:
            return
        self.failure = reply.failure
        if reply.choice:
            self.commit_match(self.match.play(reply.choice.draw(self.rng)))

    def undo(self) -> None:
        self.check_help()
        self.commit_match(forfeited_if_lost(self.match).undo())

    def resign(self) -> None:
        if not self.is_under_way:
            raise RuleError("there is no game to resign")
        self.commit_match(self.match.resign(self.own_side))

    def ask_for_hint(self) -> None:
        """Check that a hint is allowed, and mark the game as assisted. `find_hint` finds it."""
        self.check_help()
        self._expect_persons_turn()
        self.mark_as_assisted()

    def check_help(self) -> None:
        if self.friend and not self.match.result:
            raise RuleError("there is no help in a game with a friend until it ends")

    def mark_as_assisted(self) -> None:
        self.check_help()
        if not (self.match.result or self.match.assisted):
            self.commit_match(forfeited_if_lost(self.match).with_help())

    def new_game(self) -> None:
        self.begin(self.dealer.deal(self.match))

    def play_again(self) -> None:
        if self.friend and not self.friend.ended:
            self.friend.offer_a_rematch()
        else:
            self.new_game()

    def hang_up(self) -> None:
        if self.friend:
            self.friend.close()
            self.friend = None

    def begin(self, match: Match, hangs_up: bool = True) -> None:
        """Leave the game in play, without asking, and put `match` on the board."""
        if hangs_up:
            self.hang_up()
        self._forfeit_if_lost()
        is_left = hangs_up and self.game and self.is_under_way
        self.left_game = (
            self.match if is_left and self.options.player in self.match.players else None
        )
        self.keeper.leave()
        self._set_match(match)
        self._awaits_last_run = self.resumed = False
        self.reward = Reward()

    def go_on_with(self, game: Game) -> None:
        self.begin(game.match)
        self.keeper.resume(game)
        self.resumed = True

    def commit_match(self, match: Match) -> None:
        """Make `match` the game in play. It is saved before a friend is told of it."""
        self.reward = self.standing.record(match)
        self._set_match(match)
        self.resumed, self.left_game = False, None

    def _open_first_game(self, started_by: datetime | None = None) -> None:
        """Resume the game that an earlier run left interrupted, or else begin a new one."""
        interrupted, latest, complaints = self.keeper.last_run or LastRun([], None, [])
        game, faults = self.dealer.game_to_resume(interrupted, started_by)
        self.complaints += complaints + faults
        if game:
            self.go_on_with(game)
        else:
            self.begin(self.dealer.deal(latest.match if isinstance(latest, Game) else None))
        self._awaits_last_run = self.keeper.last_run is None

    def _expect_persons_turn(self) -> None:
        if self.match.result:
            raise RuleError("the game is over")
        if self.friend and self.friend.ended:
            raise RuleError(self.friend.ended)
        if self.awaits_opponent:
            raise RuleError("it is not your turn")

    def _forfeit_if_lost(self) -> None:
        if self.game and (match := forfeited_if_lost(self.match)) is not self.match:
            self.commit_match(match)

    def _set_match(self, match: Match) -> None:
        self.match, self.failure = match, ""
        if self.friend:
            self.friend.send_game()
