"""`frugal task` on DataFrames. Any further keyword is the command line's flag of that name, such as `review_share`."""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from frugal.engine import EngineError, StrPath, flags, scratch_file, settings_file
from frugal.players import run


def _task(command: str, *arguments: StrPath, **options: object) -> Any:
    return json.loads(run("task", command, "--json", *flags(**options), "--", *(os.fspath(one) for one in arguments)))


def _plain(value: Any) -> Any:
    """A cell as JSON has it. A whole number that pandas made a float is whole again."""
    if isinstance(value, Mapping):
        return {str(key): _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple | set | np.ndarray):
        return [_plain(item) for item in value]
    if pd.isna(value):
        return None
    if isinstance(value, float | np.floating) and np.isfinite(value):
        return int(value) if value.is_integer() else float(str(value))
    if isinstance(value, np.integer | np.bool_):
        return value.item()
    return value if isinstance(value, str | int) else str(value)


@contextlib.contextmanager
def _source(rows: pd.DataFrame | StrPath, name: str = "row") -> Iterator[StrPath]:
    """A file or folder for the engine to read. An error in a DataFrame counts its rows from 0, as `iloc` does."""
    if isinstance(rows, str | os.PathLike):
        yield rows
        return
    if rows.empty or not rows.columns.is_unique:
        raise EngineError("the DataFrame needs at least one row, and columns whose names differ")
    lines = [json.dumps(_plain(dict(zip(rows.columns, row, strict=True)))) for row in rows.itertuples(index=False)]
    with scratch_file("\n".join(lines), ".jsonl") as path:
        try:
            yield path
        except EngineError as error:
            place = re.escape(str(path)) + r":(\d+)"
            raise EngineError(re.sub(place, lambda found: f"{name} {int(found[1]) - 1}", str(error))) from None


def _root(*sources: pd.DataFrame | StrPath | None) -> Path | None:
    """If any source is a DataFrame, relative paths of images start at the working directory."""
    return Path.cwd() if any(isinstance(source, pd.DataFrame) for source in sources) else None


def prepare(
    task: Mapping[str, Any] | StrPath,
    examples: pd.DataFrame | StrPath,
    out: StrPath,
    *,
    test: pd.DataFrame | StrPath | None = None,
    **options: object,
) -> dict[str, Any]:
    """Splits and seals the examples in the folder `out`. `task` is a task file, or its contents as a dict."""
    with contextlib.ExitStack() as files:
        if isinstance(task, Mapping):
            task = files.enter_context(settings_file(task))
        source = files.enter_context(_source(examples))
        sealed = None if test is None else files.enter_context(_source(test, "test row"))
        given = {"out": out, "test": sealed, "root": _root(examples, test)}
        return dict(_task("prepare", task, source, **given | options))


def train(folder: StrPath, **options: object) -> pd.DataFrame:
    """Trains or resumes, and returns each round's `steps`, `loss` and validation `score`, and which was `chosen`."""
    history = _task("train", folder, **options)
    rounds = pd.DataFrame(history["rounds"])
    return rounds.assign(chosen=rounds.index == history["chosen"])


def improve(folder: StrPath, **options: object) -> dict[str, Any]:
    """Looks for better settings on the validation split. `["best"]["folder"]` holds the model to go on with."""
    return dict(_task("improve", folder, **options))


def grade(folder: StrPath, **options: object) -> dict[str, Any]:
    """`frugal task test`: opens the sealed split, and logs that it did."""
    return dict(_task("test", folder, **options))


def predict(folder: StrPath, documents: pd.DataFrame | StrPath, **options: object) -> pd.DataFrame:
    """A row for each document, under a DataFrame's own index.

    Each field has its value, which for a list is a list, and `NAME_confidence`, `NAME_review` and `NAME_reason`.
    """
    if isinstance(documents, pd.DataFrame) and len(documents) == 0:
        return pd.DataFrame(index=documents.index)
    with _source(documents) as source:
        predictions = _task("predict", folder, source, **{"root": _root(documents)} | options)
    index = documents.index if isinstance(documents, pd.DataFrame) else None
    rows = []
    for prediction in predictions:
        own = ["id", "review", "unfamiliar", "cut"] + (["file"] if index is None else [])
        # A field keeps its name, and a column of the same name gives way.
        row = {key + "_" * (key in prediction["fields"]): prediction[key] for key in own if key in prediction}
        for name, answer in prediction["fields"].items():
            row[name] = [item["value"] for item in answer["items"]] if "items" in answer else answer["value"]
            row[f"{name}_confidence"], row[f"{name}_review"] = answer["confidence"], answer["review"]
            row[f"{name}_reason"] = answer.get("reason")
        rows.append(row)
    return pd.DataFrame(rows, index=index)
