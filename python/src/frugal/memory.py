"""`frugal memory`. Any further keyword is the command line's flag of that name, such as `count` or `model`."""

import json
import os
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from frugal.engine import StrPath, flags, scratch_file
from frugal.players import AnyPlayer, Host


@dataclass(frozen=True)
class Line:
    """A stored line, verbatim. A file's lines count from 1."""

    file: str
    line: int
    text: str
    time: datetime


@dataclass(frozen=True)
class Answer:
    """What stored lines hold, or else None and the reason."""

    answer: str | None
    reason: str | None
    sources: list[Line]
    parts: list[str]
    superseded: list[Line]
    calls: int
    tokens_read: int
    tokens_written: int


def _lines(lines: list[dict[str, Any]]) -> list[Line]:
    return [Line(one["file"], one["line"], one["text"], datetime.fromisoformat(one["time"])) for one in lines]


class Memory:
    """A memory's folder, which the first `add` makes. `embeddings` is a Model2Vec folder, hub:NAME or an address."""

    def __init__(
        self,
        folder: StrPath,
        embeddings: StrPath | None = None,
        *,
        embeddings_model: str | None = None,
        embeddings_key_variable: str | None = None,
    ) -> None:
        self.folder = os.fspath(folder)
        self._encoder = flags(
            embeddings=embeddings, embeddings_model=embeddings_model, embeddings_key_variable=embeddings_key_variable
        )
        self._remote = str(embeddings).startswith(("http://", "https://"))

    def _run(self, command: str, given: list[str], *arguments: StrPath, host: Host | None = None) -> Any:
        words = ["memory", command, "--json", *given, "--", self.folder, *(os.fspath(one) for one in arguments)]
        output, error = (host or Host()).output(words)
        if error:
            raise error
        return json.loads(output)

    def _reading(self, **options: object) -> list[str]:
        return flags(**options) + (self._encoder if self._remote else [])

    def add(self, *files: StrPath, **options: object) -> None:
        """Stores the files, all or none. One that is stored already is replaced."""
        self._run("add", flags(**options) + self._encoder, *files)
        if not self._remote:  # the folder now has its own copy of any matrix
            self._encoder = []

    def add_text(self, name: str, text: str, *, append: bool = False, **options: object) -> None:
        """Stores a text under a name, in place of what is there or after it."""
        with scratch_file(text, ".txt") as path:
            self.add(path, name=name, append=append, **options)

    def forget(self, *sources: StrPath) -> None:
        """Removes sources, with their text."""
        self._run("forget", [], *sources)

    def sources(self) -> list[str]:
        """Their names, oldest first."""
        return [source["file"] for source in self._run("list", [])["sources"]]

    def find(self, query: str, count: int = 5, **options: object) -> list[Line]:
        """The best lines first."""
        return _lines(self._run("find", self._reading(count=count, **options), query)["lines"])

    def ask(self, question: str, player: AnyPlayer, **options: object) -> Answer:
        """A function as the player gets `question` and `lines`, and returns its reply."""
        host = Host()
        told = self._run("ask", self._reading(player=host.source(player), **options), question, host=host)
        lines = {key: _lines(told.get(key, [])) for key in ("sources", "superseded")}
        return Answer(**{"reason": None, "parts": []} | told | lines)

    def context(self, tokens: int, query: str | None = None, **options: object) -> list[Line]:
        """The lines that best fill a budget, in order."""
        return _lines(self._run("context", self._reading(tokens=tokens, query=query, **options))["lines"])
