"""The engine as a child process, which ends when its standard input closes."""

import contextlib
import csv
import functools
import importlib.metadata
import io
import json
import logging
import os
import re
import subprocess
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, cast

import tomli_w

StrPath = str | os.PathLike[str]
Rules = Mapping[str, Any] | str
"""Changes to the treatment's rules, such as {"budget": 64}, or "dialop" for the benchmark's own."""

logger = logging.getLogger("frugal")

# Seconds in which the engine may store its work and leave.
GRACE = 5


class EngineError(RuntimeError):
    """The engine refused or failed. The message is its own."""


def program() -> str:
    """The program that FRUGAL_PROGRAM names, as for a game of your own, or else the one installed with this package."""
    return os.environ.get("FRUGAL_PROGRAM") or _installed()


@functools.cache
def _installed() -> str:
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("frugal-engine") or []:
            if file.name in ("frugal", "frugal.exe"):
                return os.path.normpath(str(file.locate()))
    raise EngineError("the program frugal was not installed with this package: name it in FRUGAL_PROGRAM")


def _json(table: Mapping[str, Any]) -> str:
    def plain(value: Any) -> Any:
        if not hasattr(value, "tolist"):  # as the numbers and arrays of NumPy and pandas have
            raise TypeError(f"a setting is text, a number, a list or a dict, not {value!r:.80}")
        return value.tolist()

    return json.dumps(dict(table), default=plain)


def flags(**options: object) -> list[str]:
    """Spells options as the command line does. None and False leave one out."""
    spelt = []
    for name, value in options.items():
        if value is None or value is False:
            continue
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        elif isinstance(value, Mapping):
            value = _json(value)
        elif isinstance(value, Iterable) and not isinstance(value, str):
            row = io.StringIO()
            csv.writer(row, lineterminator="").writerow(value)
            value = row.getvalue()
        spelt.append(f"--{name.replace('_', '-')}={value}")
    return spelt


@contextlib.contextmanager
def scratch_file(text: str, suffix: str, row: str = "") -> Iterator[Path]:
    """A file for the engine to read. The caller never sees it, so an error names only the `row` that a line is."""

    def place(found: re.Match[str]) -> str:
        return f"{row} {int(found[1]) - 1}: " if row and found[1] else ""

    handle, name = tempfile.mkstemp(suffix, "frugal-")
    try:
        with open(handle, "w", encoding="utf-8") as file:
            file.write(text)
        yield Path(name)
    except EngineError as error:
        raise EngineError(re.sub(re.escape(name) + r"(?::(\d+))?: ", place, str(error))) from None
    finally:
        os.unlink(name)


def settings_file(table: Mapping[str, Any]) -> contextlib.AbstractContextManager[Path]:
    """A scratch file with the table as TOML."""
    return scratch_file(tomli_w.dumps(json.loads(_json(table))), ".toml")


@contextlib.contextmanager
def rules_flags(rules: Rules | None, options: Mapping[str, object] | None = None) -> Iterator[list[str]]:
    """Passes on the name of other rules, or changes to the rules as a study file. `options` are the other flags."""
    if rules is None or isinstance(rules, str):
        yield flags(rules=rules)
        return
    if options and options.get("study_file"):
        raise ValueError("rules would take the place of study_file: put them in that file, under [rules]")
    with settings_file({"rules": dict(rules)}) as path:
        path.chmod(0o644)  # results are kept as private as the files that they come from
        yield flags(study_file=path)


class Process:
    """One run of the engine. It has a session of its own, so Ctrl-C reaches only Python, which decides."""

    def __init__(self, arguments: Sequence[str], *, host: bool = False) -> None:
        path = program()
        try:
            self._child = subprocess.Popen(
                [path, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                env=os.environ | {"FRUGAL_HOST": "1" if host else ""},
                start_new_session=True,
            )
        except OSError as error:
            raise EngineError(f"{path} cannot be started: {error.strerror}") from error
        self._prefix = Path(path).name.removesuffix(".exe") + ": "
        self._input = cast(io.FileIO, self._child.stdin)
        self.output = io.BufferedReader(cast(io.FileIO, self._child.stdout))
        self.notices: deque[str] = deque(maxlen=200)
        self._noting = threading.Thread(target=_note, args=(self._child.stderr, self.notices), daemon=True)
        self._noting.start()
        self._stop = weakref.finalize(self, _stop, self._child)
        _running.add(self)

    @property
    def closed(self) -> bool:
        return self._input.closed

    def write(self, data: bytes) -> None:
        """An engine that has gone takes nothing, and reading then says why."""
        rest = memoryview(data)
        with contextlib.suppress(OSError):
            while rest:
                rest = rest[self._input.write(rest) :]

    def close(self) -> None:
        self._stop()

    def wait(self) -> EngineError | None:
        """Follows the end of the output, and returns the engine's error if it had one."""
        status = self._child.wait()
        self._noting.join()
        self.close()
        if status == 0:
            return None
        lines = list(self.notices)
        starts = [i for i, line in enumerate(lines) if line.startswith(self._prefix)]
        if status == 1 and starts:
            return EngineError("\n".join(lines[starts[-1] :]).removeprefix(self._prefix))
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return EngineError("\n".join([f"the engine {how}", *lines]))


def _note(stream: IO[bytes], notices: deque[str]) -> None:
    with io.TextIOWrapper(stream, encoding="utf-8", errors="replace") as lines:
        for line in lines:
            notices.append(line.rstrip())
            logger.log(logging.WARNING if ": warning: " in line else logging.INFO, "%s", notices[-1])


def _close_pipes(child: "subprocess.Popen[bytes]") -> None:
    for pipe in (child.stdin, child.stdout):
        cast(io.FileIO, pipe).close()


def _stop(child: "subprocess.Popen[bytes]") -> None:
    _close_pipes(child)
    try:
        child.wait(GRACE)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()


_running: "weakref.WeakSet[Process]" = weakref.WeakSet()


def _disown() -> None:
    """A forked copy of the pipes, as in a data loader's worker, would keep the engine alive after its parent."""
    for process in _running:
        process._stop.detach()
        _close_pipes(process._child)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
