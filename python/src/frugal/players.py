"""Python functions as players. The engine sends their requests here, and they run on the calling thread."""

import hashlib
import inspect
import io
import json
import os
import queue
import re
import sys
import threading
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from frugal.engine import EngineError, Process, StrPath, flags

REQUEST_MARK = b"\x1e"
# Seconds to wait for one more request, before a batch is answered short.
LINGER = 0.05


@dataclass(frozen=True)
class Reply:
    """A record's text, with the tokens that it took."""

    text: str
    tokens_read: int = 0
    tokens_written: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"a player returns a string or a frugal.Reply, not {self.text!r:.80}")
        if not (0 <= self.tokens_read < 2**32 and 0 <= self.tokens_written < 2**32):
            raise ValueError(f"{self.tokens_read} and {self.tokens_written} are no counts of tokens")


@dataclass(frozen=True)
class Player:
    """A function from an observation to a record's text, and how it is called. A bare function has the defaults."""

    function: Callable[[Any], Any]
    _: KW_ONLY
    batch: int | None = None
    """If set, the function takes a list of up to so many, and returns as many replies."""
    request: bool = False
    """Whether it gets the whole request: `observation`, `messages` and `seed`."""
    name: str | None = None
    version: str = ""
    """Whatever else fixes its play, such as a checkpoint. A folder refuses another."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"a player is a name, a path or a function, not {self.function!r:.80}")
        if self.batch is not None and self.batch < 1:
            raise ValueError(f"a batch holds at least 1 call, not {self.batch}")

    def _identity(self) -> tuple[str, str]:
        function = inspect.unwrap(getattr(self.function, "func", self.function))
        code = function if inspect.isroutine(function) else type(function)
        try:
            source = inspect.getsource(code)
        except (OSError, TypeError):  # typed at a prompt, so only its answers can be checked
            source = ""
        name = re.sub(r"[^\w.-]+", "-", self.name or code.__name__).strip("-")
        return name, hashlib.sha256(json.dumps([source, self.version]).encode()).hexdigest()[:12]

    def _answer(self, requests: list[dict[str, Any]]) -> list[Reply]:
        keys = ("seed", "messages", "observation")
        given = [{key: one.get(key) for key in keys} if self.request else one.get("observation") for one in requests]
        replies = self.function(given) if self.batch else [self.function(given[0])]
        if isinstance(replies, str) or len(replies := list(replies)) != len(requests):
            raise ValueError(f"a batch of {len(requests)} needs a list of as many replies, not {replies!r:.80}")
        return [reply if isinstance(reply, Reply) else Reply(reply) for reply in replies]


AnyPlayer = StrPath | Player | Callable[[Any], str | Reply]


class Host:
    """Runs a command of the engine, and plays the seats that functions fill."""

    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self._shown: set[tuple[object, ...]] = set()

    def source(self, player: AnyPlayer) -> str:
        """What the command line calls a player."""
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        if not isinstance(player, Player):
            player = Player(player)
        name, digest = player._identity()
        known, copies = f"{name}@{digest}", 1
        while self.players.setdefault(known, player) != player:  # two closures of one function
            copies += 1
            known = f"{name}-{copies}@{digest}"
        return f"host:{known}"

    def run(self, *arguments: str) -> Any:
        """The command's JSON. Failed episodes are in it, so they raise no error, but a warning."""
        batch = max((player.batch or 0 for player in self.players.values()), default=0)
        words = iter(arguments)
        output, error = self.output([next(words), *flags(in_flight=batch or None), *words, "--json"], batch)
        if error and not output:
            raise error
        if error:
            warnings.warn(str(error), RuntimeWarning, stacklevel=3)
        return json.loads(output)

    def output(self, arguments: Sequence[str], batch: int = 0) -> tuple[bytes, EngineError | None]:
        process = Process(arguments, host=True)
        requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        output = io.BytesIO()
        threading.Thread(target=_sort_lines, args=(process, requests, output), daemon=True).start()
        try:
            while waiting := _gather(requests, batch):
                for name, own in waiting.items():
                    size = self.players[name].batch or 1
                    for start in range(0, len(own), size):
                        process.write(self._answer(name, own[start : start + size]))
            return output.getvalue(), process.wait()
        finally:
            process.close()

    def _answer(self, name: str, requests: list[dict[str, Any]]) -> bytes:
        try:
            answers = [
                {"text": reply.text, "tokens_read": int(reply.tokens_read), "tokens_written": int(reply.tokens_written)}
                for reply in self.players[name]._answer(requests)
            ]
        except Exception as error:
            # The same mistake in a thousand episodes is shown once.
            place = (type(error), *((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)))
            if place not in self._shown:
                self._shown.add(place)
                print(f"The player {name} raised an exception, which fails its episode:", file=sys.stderr)
                traceback.print_exception(error)
            answers = [{"error": f"{type(error).__name__}: {error}"[:1000]}] * len(requests)
        lines = (json.dumps({"id": one["id"], **answer}) + "\n" for one, answer in zip(requests, answers, strict=True))
        return "".join(lines).encode()


def _sort_lines(process: Process, requests: queue.SimpleQueue[bytes | None], output: io.BytesIO) -> None:
    try:
        for line in process.output:
            if line.startswith(REQUEST_MARK):
                requests.put(line[1:])
            else:
                output.write(line)
    except (OSError, ValueError):
        pass  # the process was closed under it
    finally:
        requests.put(None)


def _gather(requests: queue.SimpleQueue[bytes | None], batch: int) -> dict[str, list[dict[str, Any]]]:
    """The next requests by player, or none once the engine has ended."""
    waiting = defaultdict(list)
    for count in range(max(batch, 1)):
        try:
            line = requests.get(timeout=LINGER if count else None)
        except queue.Empty:
            break
        if line is None or not line.endswith(b"\n"):
            return {}
        request = json.loads(line)
        waiting[request["player"]].append(request)
    return waiting


def run(*arguments: str) -> bytes:
    """The output of a command in which no function plays."""
    output, error = Host().output(arguments)
    if error:
        raise error
    return output


def run_json(*arguments: str) -> Any:
    return json.loads(run(*arguments, "--json"))
