"""A reader for the nodes that a program of the `ttt` assignment has built."""

from __future__ import annotations

import builtins
from collections import defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

FIELDS = ("endState", "best_move", "moves_to_end", "final_state", "children")


class Nodes:
    """A record of the nodes that a program makes.

    Each node is noted as it is made, since many programs keep theirs in a local variable.
    """

    def __init__(self, class_name: str) -> None:
        self._class_name = class_name
        self._made: defaultdict[str, deque[object]] = defaultdict(lambda: deque(maxlen=4))
        build_class = builtins.__build_class__

        def build_and_watch(body: Any, name: str, *bases: Any, **options: Any) -> Any:
            built = build_class(body, name, *bases, **options)
            if name == class_name and built.__new__ is object.__new__:
                built.__new__ = staticmethod(self._new)
            return built

        builtins.__build_class__ = build_and_watch  # type: ignore[assignment]

    def forget(self) -> None:
        self._made.clear()

    def _new(self, kind: type, /, *arguments: Any, **options: Any) -> object:
        node: object = object.__new__(kind)
        layout = arguments[0] if arguments else options.get("layout", "")
        if isinstance(layout, str) or (
            isinstance(layout, (list, tuple)) and {*map(type, layout)} == {str}
        ):
            self._made["".join(layout)].append(node)
        return node

    def find(self, names: Mapping[str, Any], layout: str) -> dict[str, object] | None:
        """Return the fields of the most complete node that the program made for this layout."""
        kept = _all_boards(names).get(layout)
        found = map(_fields_of, [kept] if kept else reversed(self._made.get(layout, ())))
        return max(found, key=lambda node: sum(map(bool, node.values())), default=None)

    def build(self, names: Mapping[str, Any], layout: str) -> dict[str, object] | None:
        """Build the layout's node for a program that made none, and return its fields.

        Return None if the node does not fill itself in.
        """
        if create := names.get("CreateAllBoards"):
            plain = getattr(create, "__wrapped__", create)
            lacking = plain.__code__.co_argcount - len(plain.__defaults__ or ()) - 1
            create(layout, *[None] * lacking)
            node = self.find(names, layout)
        else:
            node = (
                _fields_of(names[self._class_name](layout)) if self._class_name in names else None
            )
        if node is None or not (node.get("endState") or node.get("best_move") not in (None, -1)):
            return None
        is_filled_in = node.get("final_state", True)
        return node if is_filled_in else {"best_move": node.get("best_move")}


def _all_boards(names: Mapping[str, Any]) -> Mapping[str, object]:
    found = names.get("AllBoards")
    return found if isinstance(found, Mapping) else {}


def _fields_of(node: object) -> dict[str, object]:
    """Return the FIELDS that the node has, even in another spelling, like `finalState`."""
    spelled = {name.replace("_", "").lower(): name for name in getattr(node, "__dict__", ())}
    fields: dict[str, object] = {}
    for field in FIELDS:
        with suppress(AttributeError):
            value = getattr(node, spelled.get(field.replace("_", "").lower(), field))
            value = value() if callable(value) else value
            fields[field] = _layouts_of(value) if field == "children" else _plain(value)
    return fields


def _plain(value: object) -> object:
    return (
        value
        if value is None or (type(value) in (str, int) and len(str(value)) < 20)
        else f"{value!r:.60}"
    )


def _layouts_of(children: Any) -> object:
    if isinstance(children, Mapping):
        children = children if all(isinstance(key, str) for key in children) else children.values()
    try:
        layouts = (
            "".join(getattr(child, "layout", child))
            for child in children or ()
            if child is not None
        )
        return sorted(layout[:20] for layout in layouts)[:20]
    except TypeError:
        return _plain(children)
