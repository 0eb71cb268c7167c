"""The `catsgame` command: finds the sub-command, runs it, and turns failures into one message."""

import gc
import sys

from engine.errors import GameError
from storage.errors import BadFileError, StorageError
from tui.cli.commands import COMMANDS, load
from tui.console.parser import UsageError, complain
from tui.console.streams import on_ending_signals, prepare_streams, silence_output

INTERRUPTED = 130
OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""The garbage collector's threshold.

It is high because imports and searches make many objects and little garbage.
"""


def main() -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    prepare_streams()
    on_ending_signals(_interrupt)
    status = 0
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except (UsageError, GameError, BadFileError) as error:
        complain(error)
        return 2
    except StorageError as error:
        complain(error)
        return 1
    except MemoryError:
        complain("there is not enough memory")
        return 1
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except OSError as error:
        silence_output()
        if isinstance(error, BrokenPipeError):
            return status
        complain(error.strerror or error)
        return 1
    finally:
        on_ending_signals(lambda: None)  # There is nothing left to interrupt.
        gc.freeze()  # Or Python collects everything once more on its way out.
    return status


def _run(arguments: list[str]) -> int:
    module, parser = load(_take_command(arguments))
    status: int = module.run(parser.read(arguments))
    return status


def _take_command(arguments: list[str]) -> str | None:
    """Remove the sub-command's name from `arguments` and return it. Only `--db` may precede it."""
    place = 0
    if arguments and arguments[0].startswith("--db"):
        place = 1 if "=" in arguments[0] else 2
    if place < len(arguments) and arguments[place] in COMMANDS:
        return arguments.pop(place)
    return None


def _interrupt() -> None:
    """End as Ctrl+C would, so that child processes and half-written files are cleared away."""
    if not isinstance(sys.exception(), KeyboardInterrupt):  # A second one would cut that short.
        raise KeyboardInterrupt
