from dataclasses import replace
from math import inf

import pytest
from textual.css import stylesheet

from engine.opponents.roster import COMPUTERS

RULES = {}


@pytest.fixture(autouse=True)
def style_sheets_parsed_once(monkeypatch):
    """Each new app would parse the same style sheets again, which takes a tenth of its time."""
    parse = stylesheet.parse

    def parse_once(*source, variable_tokens, **options):
        values = (token.value for tokens in variable_tokens.values() for token in tokens)
        key = *source, *options.values(), *values
        if key not in RULES:
            RULES[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return RULES[key]

    monkeypatch.setattr(stylesheet, "parse", parse_once)


@pytest.fixture(autouse=True)
def quick_replies(monkeypatch):
    """A limit in nodes makes `perfect` quick, and the same on a busy machine."""
    monkeypatch.setitem(COMPUTERS, "perfect", replace(COMPUTERS["perfect"], seconds=inf, nodes=500))
