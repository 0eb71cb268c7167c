"""Memoization of a file's recursive functions, which is where a minimax spends its time.

A call is answered from memory only if its arguments and every variable that it can see are plain
data, and are as they were in an earlier call that changed none of them. A function that can reach
`random`, the clock or an object is therefore always called.
"""

from __future__ import annotations

import ast
import builtins
import marshal
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial, wraps
from time import thread_time
from types import CodeType, FunctionType, ModuleType
from typing import Any

PURE_MODULES = ("builtins", "copy", "itertools", "math", "sys")
IMPURE_BUILTINS = ("__import__", "eval", "exec", "globals", "id", "open", "setattr", "vars")
DECORATOR = "__remembered__"
MOST_ANSWERS = 1_000_000


class Memory:
    def __init__(self) -> None:
        self._answers: dict[bytes, tuple[Any, float]] = {}
        self.seconds_saved = 0.0
        """The time that the remembered calls would have taken. It counts against the limit."""
        setattr(builtins, DECORATOR, self._remembered)

    def decorate(self, tree: ast.Module) -> None:
        if not any(map(_may_hide_a_change, ast.walk(tree))):
            for function in _recursive_functions(tree):
                name = ast.Name(DECORATOR, ast.Load())
                function.decorator_list.append(ast.copy_location(name, function))

    def _remembered(self, function: FunctionType) -> Callable[..., Any]:
        scope: Scope | None = None
        is_pure = True

        @wraps(function)
        def call(*arguments: Any, **options: Any) -> Any:
            nonlocal scope, is_pure
            key = None
            if is_pure:
                scope = scope or Scope(function)
                key = scope.describe(arguments, options)
            if scope is None or key is None:
                is_pure = False
                return function(*arguments, **options)
            if key in self._answers:
                answer, seconds = self._answers[key]
                self.seconds_saved += seconds
                return copy(answer)
            # Under a CPU timer, the clock of the whole process moves only in ticks.
            started = thread_time() + self.seconds_saved
            answer = function(*arguments, **options)
            is_pure = _is_plain(answer) and key == scope.describe(arguments, options)
            if is_pure and len(self._answers) < MOST_ANSWERS:
                self._answers[key] = copy(answer), thread_time() + self.seconds_saved - started
            return answer

        return call


class Scope:
    """The variables that a function can see, itself or through the functions that it calls."""

    def __init__(self, function: FunctionType) -> None:
        self._globals, self._code = function.__globals__, id(function.__code__)
        self._getters: list[Callable[[], object]] = []
        self._labels: dict[int, object] = {}
        """The label that stands for each function or module in a description, keyed by its id."""
        self._add(function)

    def describe(self, *arguments: object) -> bytes | None:
        """Serialize the arguments and variables as a key. Return None unless all are plain data."""
        try:
            values = [self._labels.get(id(value := get()), value) for get in self._getters]
            return marshal.dumps((self._code, arguments, values), 2)  # type: ignore[arg-type]
        except ValueError:
            return None

    def _add(self, function: FunctionType) -> None:
        getters: list[Callable[[], object]] = [
            *(partial(self._globals.get, name) for name in _names_in(function.__code__)),
            *(partial(getattr, cell, "cell_contents") for cell in function.__closure__ or ()),
            lambda: (function.__defaults__, function.__kwdefaults__),
        ]
        self._getters += getters
        for get in getters:
            with suppress(ValueError):  # The variable has no value yet.
                self._label(get())

    def _label(self, value: Any) -> None:
        is_ours = isinstance(value, FunctionType) and value.__globals__ is globals()
        plain = value.__wrapped__ if is_ours else value
        if id(value) in self._labels:
            return
        if isinstance(plain, FunctionType) and plain.__globals__ is self._globals:
            self._labels[id(value)] = id(plain.__code__)
            self._add(plain)
        elif _is_harmless(value):
            self._labels[id(value)] = value.__name__


def _is_harmless(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in PURE_MODULES
    is_an_error = isinstance(value, type) and issubclass(value, Exception)
    return is_an_error or (callable(value) and getattr(value, "__module__", "") in PURE_MODULES)


def _is_plain(answer: Any, kinds: tuple[type, ...] = (tuple, list)) -> bool:
    """Return whether a shallow copy of the answer would share nothing mutable with it."""
    if type(answer) in kinds:
        return all(_is_plain(each, (tuple,)) for each in answer)
    return answer is None or type(answer) in (bool, int, float, str)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _may_hide_a_change(node: ast.AST) -> bool:
    """Return whether this syntax could change some state without a Scope noticing."""
    return (
        (isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
        or (isinstance(node, ast.Name) and node.id in IMPURE_BUILTINS)
        or (isinstance(node, (ast.Import, ast.ImportFrom)) and node.col_offset > 0)
    )


def _recursive_functions(tree: ast.Module) -> list[ast.FunctionDef]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    reaches = {
        function.name: {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        for function in functions
    }
    for between in reaches:
        for names in reaches.values():
            if between in names:
                names |= reaches[between]
    return [function for function in functions if function.name in reaches[function.name]]
