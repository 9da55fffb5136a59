import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT

import frugal

TINY = {"model": {"width": 8, "layers": 1, "experts": 2, "expert_width": 8}, "training": {"epochs": 1}}


def test_the_manuals_code_runs() -> None:
    shutil.copytree(ROOT / "examples", "examples")
    page = (ROOT / "docs/tasks.md").read_text(encoding="utf-8")
    [block] = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    names: dict[str, Any] = {}
    exec(block, names)
    answers, notes = names["answers"], names["notes"][150:]
    assert answers.index.equals(notes.index)
    assert (answers["total"].astype(float) == notes["total"]).mean() >= 0.8
    assert names["rounds"]["chosen"].sum() == 1


def test_gaps_lists_and_empty_documents_keep_their_rows() -> None:
    frame = pd.DataFrame(
        {
            "text": [f"code {n} for Ada" for n in range(30)],
            "code": [np.nan, *range(1, 30)],
            "names": [np.array(["Ada"])] * 30,
        }
    )
    fields = [{"name": "code", "type": "identifier"}, {"name": "names", "type": "text", "list": True}]
    prepared = frugal.prepare({"fields": fields} | TINY, frame[:25], "task", test=frame[25:])
    assert (prepared["test"], prepared["fields"][0]["locatability"]) == (5, 1)
    frugal.train("task")
    answers = frugal.predict("task", pd.DataFrame({"text": [None, "code 7"], "key": [4, 5]}, ["a", "b"]), id="key")
    assert list(answers["id"]) == ["4", "5"]
    assert (answers["names"]["a"], answers["code_reason"]["a"]) == ([], "the document is empty")
    assert frugal.grade("task")["examples"] == 5


def test_choices_may_come_from_the_frame() -> None:
    frame = pd.DataFrame({"text": [f"note {n}" for n in range(40)], "kind": ["bill", "memo"] * 20})
    field: dict[str, Any] = {"name": "kind", "type": "choice", "choices": frame["kind"].unique()}
    assert frugal.prepare({"fields": [field]}, frame, "task")["fields"][0]["name"] == "kind"
    with pytest.raises(TypeError, match="a setting is text"):
        frugal.prepare({"fields": [field | {"choices": {"bill", "memo"}}]}, frame, "other")


def test_an_error_names_the_row() -> None:
    frame = pd.DataFrame({"text": ["paid 1", "paid 2"], "sum": ["1", "two"]})
    with pytest.raises(frugal.EngineError, match=r'^row 1: sum: "two" is not a number'):
        frugal.prepare({"fields": [{"name": "sum", "type": "number"}]}, frame, "task")


def test_a_test_frames_images_are_found_from_the_working_directory() -> None:
    task = {"image": {}, "fields": [{"name": "class", "type": "choice"}]}
    with pytest.raises(frugal.EngineError, match=re.escape(f"test row 0: {Path.cwd() / 'gone.png'}")):
        frugal.prepare(task, "images", "task", test=pd.DataFrame({"file": ["gone.png"], "class": ["cat"]}))
