"""The `catsgame` command: finds the sub-command, runs it, and turns failures into one message."""

import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

from engine.errors import GameError
from storage.errors import BadFileError, StorageError
from tui.cli.commands import COMMANDS, Parser, UsageError, complain

INTERRUPTED = 130


def main() -> int:
    _prepare_streams()
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _interrupt)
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
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, and must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return status
        complain(error.strerror or error)
        return 1
    return status


def _prepare_streams() -> None:
    """A closed stream becomes the null device, and no character is fatal to an open one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until the exit
        getattr(sys, name).reconfigure(errors="replace")


def _run(arguments: list[str]) -> int:
    name = _take_command(arguments)
    module = import_module(f"tui.cli.commands.{COMMANDS[name].module if name else 'play'}")
    parser = Parser(name, module.__doc__ or "")
    module.configure(parser)
    status: int = module.run(parser.read(arguments))
    return status


def _take_command(arguments: list[str]) -> str | None:
    """Remove the sub-command's name. Only `--db` may come before it."""
    place = 0
    if arguments and arguments[0].startswith("--db"):
        place = 1 if "=" in arguments[0] else 2
    if place < len(arguments) and arguments[place] in COMMANDS:
        return arguments.pop(place)
    return None


def _interrupt(*_: object) -> NoReturn:
    """End as Ctrl+C would, so that child processes and half-written files are cleared away."""
    raise KeyboardInterrupt
