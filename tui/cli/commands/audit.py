"""Walk every 3x3 game that a player can be led into, as X and as O, and report
whether it can be beaten.

A program is run as COMMAND ANSWER_FILE LAYOUT, with no shell. It gives a cell
from engine.rules.game import Side
from 0 to 8 on the first line of the file, or else of its standard output.
The status is 0 if it never loses, 1 if it can be beaten, and 2 if it could not
be audited.

examples:
  catsgame audit classic
  catsgame audit -- python3 mybot.py
  catsgame audit --tries 10 --json -- ./mybot
"""

import json
from argparse import Namespace
from contextlib import suppress

from engine.analysis.audit import SideReport, audit
from engine.errors import quoted
from engine.opponents.roster import COMPUTERS
from engine.rules.game import Side
from engine.search.budget import Budget
from tui.cli.parser import Parser, UsageError, seconds, whole_number
from tui.cli.program import Program, ProgramError
from tui.cli.progress import progress
from tui.text.audit import audit_fields, audit_lines, never_loses, sampling_note

MOST_TRIES = 1000


def configure(parser: Parser) -> None:
    parser.usage = "%(prog)s [--tries N] [--time SECONDS] [--json] OPPONENT | -- COMMAND..."
    parser.takes_a_command = True
    add = parser.add_argument
    add("opponent", metavar="OPPONENT", nargs="*", help=", ".join(COMPUTERS))
    add(
        "--tries",
        type=whole_number,
        default=1,
        metavar="N",
        help="how often to ask each position (default: 1); raise it for a random program",
    )
    add(
        "--time",
        type=seconds,
        default=2.0,
        metavar="SECONDS",
        help="the limit for each of its answers (default: 2)",
    )
    add("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    if not 1 <= arguments.tries <= MOST_TRIES:
        raise UsageError(f"--tries runs from 1 to {MOST_TRIES}")
    if bool(arguments.opponent) == bool(arguments.command):
        raise UsageError(
            "name either an opponent, or a program after --, like: -- python3 mybot.py"
        )

    if arguments.command:
        program = Program(arguments.command, arguments.tries, arguments.time)
        name, reports = quoted(" ".join(arguments.command)), _audit_program(program)
        caveat = sampling_note(program.tries, program.varied)
    else:
        name, caveat = " ".join(arguments.opponent), None
        reports = _audit_opponent(name)

    with suppress(BrokenPipeError):  # The status is the verdict, whether or not anyone reads on.
        if arguments.json:
            print(json.dumps(audit_fields(reports, exact=caveat is None)))
        else:
            print("\n".join(audit_lines(name, reports, caveat)))
    return 0 if never_loses(reports) else 1


def _audit_opponent(name: str) -> dict[Side, SideReport]:
    opponent = COMPUTERS.get(name.lower())
    if opponent is None:
        raise UsageError(
            f"{quoted(name)} is not one of {', '.join(COMPUTERS)}; "
            "to audit a program, put -- before it"
        )
    return audit(lambda positions: [opponent.choose(each, Budget()) for each in positions])


def _audit_program(program: Program) -> dict[Side, SideReport]:
    def report() -> tuple[str, float]:
        move, share = program.level_progress
        return f"As {'X' if move % 2 else 'O'}, move {move}: {program.answers:,} answers", share

    try:
        with progress(report):
            return audit(program)
    except ProgramError as error:
        raise UsageError(f"could not audit: {error}") from None
