import re
from typing import Any

import pytest
from conftest import ROOT

import frugal

TINY = ROOT / "internal/companions/memory/embedding/testdata/tiny"


def test_the_manuals_code_runs() -> None:
    page = (ROOT / "docs/memory.md").read_text(encoding="utf-8")
    [block] = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    names: dict[str, Any] = {}
    exec(block, names)
    assert names["answer"].answer == "12 May"
    assert [line.line for line in names["answer"].sources] == [2]


def test_a_memory_finds_by_meaning_and_forgets() -> None:
    memory = frugal.Memory("notes", TINY)
    memory.add_text("pets", "\nThe puppy sleeps.", time="2025-03-01")
    memory.add_text("road", "My truck is old.")
    [line] = frugal.Memory("notes").find("--dog", count=1)
    assert (line.file, line.line, line.text, line.time.month) == ("pets", 2, "The puppy sleeps.", 3)
    assert [line.text for line in memory.context(6, "car")] == ["My truck is old."]
    memory.forget("pets")
    assert memory.sources() == ["road"]


def test_an_invention_is_an_abstention_and_a_failure_is_an_error() -> None:
    memory = frugal.Memory("notes")
    memory.add_text("notes", "The code is 4417.")
    answer = memory.ask("What is the code?", lambda _: "It is 9999.")
    assert (answer.answer, answer.sources, answer.calls) == (None, [], 1)
    assert answer.reason
    with pytest.raises(frugal.EngineError, match="KeyError"):
        memory.ask("What is the code?", lambda seen: seen["absent"])
