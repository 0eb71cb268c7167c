"""What the processes of `warm_start.py` have already imported and worked out when they begin."""

import gc
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent
RUN_ELSEWHERE = {"child", "migrations", "windows_driver"}

import_module("tui.fullscreen")  # This sets Textual's options, and so must come before Textual.
for package in ("engine", "storage", "tui"):
    for file in sorted((ROOT / package).rglob("[!_]*.py")):
        parts = file.relative_to(ROOT).with_suffix("").parts
        if RUN_ELSEWHERE.isdisjoint(parts):
            import_module(".".join(parts))
for module in (
    "sqlalchemy.dialects.sqlite",
    "alembic.command",
    "tests.warm_start",
    "tests.quick_disk",
):
    import_module(module)
import_module("engine.checking.checks").positions_in_order()
gc.freeze()
