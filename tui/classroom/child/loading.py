"""Helpers that load a file as a module, and tell the parent why if that fails."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType

from tui.classroom.child.channel import Channel, described, place


@contextmanager
def loading(channel: Channel) -> Iterator[None]:
    """Take the first question, which asks whether the file loads.

    If the block raises an exception, send it as the answer and end the process.
    """
    channel.next_question()
    try:
        yield
        return
    except (EOFError, SystemExit) as error:
        channel.answer(error="starts a game", where=place(error))
    except BaseException as error:
        channel.answer(error=described(error))
    os._exit(0)


def parsed(file: str) -> ast.Module:
    with open(file, "rb") as source:
        return ast.parse(source.read(), file)


def compiled(tree: ast.Module, file: str) -> CodeType:
    return compile(tree, file, "exec", dont_inherit=True)


def load(code: CodeType) -> ModuleType:
    stem = os.path.basename(code.co_filename)[: -len(".py")]
    name = f"submitted_{stem}" if stem in sys.modules else stem
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = code.co_filename
    exec(code, vars(module))
    return module
