"""Learn: what is due today, the player's weak spots, the lessons, and Explore."""

from collections.abc import Callable
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.games import MAIN_GAMES
from engine.puzzles.lessons import Lesson, lesson_on
from engine.review.explanation import Cause
from engine.rules.match import Match
from engine.search.budget import Budget
from engine.wording import counted
from tui.fullscreen.screens.menu import MenuScreen
from tui.fullscreen.screens.page import BACKGROUND, Page
from tui.fullscreen.screens.practice import PuzzleScreen, lesson_screen
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.controls import LinkedText, game_picker
from tui.fullscreen.widgets.lists import ChoiceList
from tui.fullscreen.widgets.picture import Picture
from tui.game.actions import ON_LEARN
from tui.game.judging import backlog
from tui.game.options import cycled
from tui.game.progress import Progress, Weakness
from tui.game.session import Session
from tui.game.tasks import Task, todays_task, wants_classic
from tui.game.training import Training, logbook_in, training_in
from tui.menus.learning import difficulty_menu, lesson_items
from tui.menus.menu import Item, grouped
from tui.wording.questions import SEE_THE_BEST_MOVES


class LearnScreen(Page, actions=ON_LEARN):
    def __init__(self, session: Session) -> None:
        super().__init__("Learn", session)
        self._board = self._board_in_play = session.match.board
        self._progress = Progress()
        self._lessons: dict[str, Lesson] = {}
        """The lesson on each weak spot, by the title of its row."""
        self._game, self._list = LinkedText(id="game"), ChoiceList(classes="panel")
        self._picture, self._caption = BoardView(), Static(id="caption")

    def content(self) -> ComposeResult:
        yield self._game
        with Horizontal(classes="stage"):
            yield self._list
            yield Vertical(self._picture, self._caption, id="preview")

    def on_mount(self) -> None:
        self.follow_session()

    def follow_session(self) -> None:
        if self._board_in_play != self.session.match.board:
            self._board = self._board_in_play = self.session.match.board
        self._count()
        self._judge_the_backlog()

    def _count(self) -> None:
        self._progress = logbook_in(self.session).progress(self._board)
        self.draw()

    @work(group=BACKGROUND, exclusive=True)
    async def _judge_the_backlog(self) -> None:
        store, player = self.session.store, self.session.options.player
        for search in backlog(store, player, self._board):
            judged = await self.search(search)
            self._count()  # An earlier visit's search may have finished meanwhile.
            if not judged:
                break

    def draw(self) -> None:
        super().draw()
        board, progress = self._board, self._progress
        self.rules = board.how_to_win
        self._game.update(game_picker(board.title), layout=False)
        items = grouped(
            {
                "Today": [self._puzzles(), *self._dailies()],
                "Weak spots": [*map(self._weak_spot, progress.weaknesses)],
                "Lessons": lesson_items(progress, board, self._take_lesson),
                "More": [self._by_difficulty(), *self._explore()],
            }
        )
        # Rows come and go as games are judged, so the highlight stays with its title.
        titles = [item.title for item in items]
        was_on = self._list.item.title if self._list.items else ""
        start = titles.index(was_on) if was_on in titles else self._list.highlighted or 0
        self._list.show(items, start, has_groups=True, has_lines=self.has_class("-wide"))

    def _puzzles(self) -> Item:
        due = self._progress.due
        own = f"You have {counted(due, 'mistake')} of your own to practise first. " if due else ""
        note = f"{own}New puzzles get harder as you solve them."
        return Item("Puzzles", f"{due:,} due" if due else "", self._practise, note=note)

    def _dailies(self) -> list[Item]:
        streak, today = self._progress.streak, self._progress.today
        is_classic = wants_classic(self._board)
        note = "Everyone gets the same one today. Solve one each day to keep your streak."

        def daily(title: str, is_classic: bool) -> Item:
            return Item(title, "", partial(self._solve_the_daily, is_classic), note=note)

        first = daily("Daily puzzle", is_classic)._replace(
            line=counted(streak, "day") if streak else "",
            badge="done" if today and today.solved else "",
        )
        return [first, daily("A harder daily" if is_classic else "An easier daily", not is_classic)]

    def _weak_spot(self, weakness: Weakness) -> Item:
        cause, times = weakness
        words = cause.words(self._board)
        lesson = lesson_on(self._board, cause.to_learn(self._board))
        title = words[0].upper() + words[1:]
        self._lessons[title] = lesson
        note = (
            f"You {words} {counted(times, 'time')}. "
            f"Enter gives puzzles on it, and v the lesson “{lesson.title}”."
        )
        example = lesson.steps[0]
        picture = example.position.play(example.solutions[0])
        return Item(
            title, f"{times:,}×", partial(self._practise, cause), note=note, picture=picture
        )

    def _by_difficulty(self) -> Item:
        def choose() -> None:
            def begin(chosen: Item | None) -> None:
                if chosen:
                    self._open(training, training.next_task)

            training = training_in(self.session, self._board)
            self.app.push_screen(MenuScreen(difficulty_menu(training, self._board)), begin)

        return Item("Pick a difficulty", "", choose, note="Choose how hard the puzzles are.")

    def _explore(self) -> list[Item]:
        session = self.session
        note = "Try moves for both sides, or paste a game that you played somewhere else."
        empty = partial(self._open_explore, session.dealer.empty_match(self._board))
        items = [Item("Explore", "", empty, note=note)]
        if session.is_under_way:
            note, position = "Try moves in the game that you are playing.", session.match.position
            own = Item("Explore your game", "", self._explore_own, note=note, picture=position)
            items.insert(0, own)
        return items

    def _explore_own(self) -> None:
        def explore() -> None:
            self.session.mark_as_assisted()
            self.session.catch_up()  # The review reads from the store which games are at stake.
            self._open_explore(self.session.match)

        self.session.check_help()
        if self.session.help_costs_the_rating:
            self.ask_first(SEE_THE_BEST_MOVES, explore)
        else:
            explore()

    def _solve_the_daily(self, is_classic: bool) -> None:
        training = training_in(self.session, self._board)
        self._open(training, partial(todays_task, training.logbook, is_classic=is_classic))

    def _practise(self, cause: Cause | None = None) -> None:
        training = training_in(self.session, self._board)
        training.weakness = cause
        self._open(training, training.next_task)

    def _open(self, training: Training, first: Callable[[Budget], Task]) -> None:
        self.app.push_screen(PuzzleScreen(self.session, training, first))

    def _take_lesson(self, lesson: Lesson) -> None:
        self.app.push_screen(lesson_screen(self.session, lesson))

    def _open_explore(self, match: Match) -> None:
        from tui.fullscreen.screens.explore import ExploreScreen

        self.session.check_help()
        self.app.push_screen(ExploreScreen(self.session, match))

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        item = self._list.item
        self._picture.picture = Picture(item.picture or self._board.start, has_coordinates=False)
        self._caption.update(Content(item.note), layout=False)
        self.refresh_bindings()

    @on(OptionList.OptionSelected)
    def _select(self) -> None:
        self.amend(self._list.item.then, catches_up=False)

    def lesson(self) -> Lesson | None:
        return self._lessons.get(self._list.item.title) if self._list.items else None

    def action_next_board(self, by: int) -> None:
        self._board = cycled(
            list(dict.fromkeys([*MAIN_GAMES, self._board_in_play])), self._board, by
        )
        self.follow_session()
