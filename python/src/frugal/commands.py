"""The commands that play. Any further keyword is the command line's flag of that name, such as `play_seed`."""

import os
import time
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from frugal.engine import Rules, StrPath, flags, rules_flags
from frugal.players import AnyPlayer, Host, run_json
from frugal.results import CrossPlay, Evaluation, Experiment
from frugal.solver import Boards, boards_flags


def games() -> dict[str, dict[str, Any]]:
    """Each game by its name, with its seats, boards, arms, players and rules."""
    return {game["name"]: game for game in run_json("games")["games"]}


def _folder(out: StrPath | None, host: Host) -> StrPath | None:
    """A function's weights may have changed unseen, so only a folder that is named is resumed for it."""
    if out is None and host.players:
        return Path("runs", f"python-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}")
    return out


def _several(given: Any) -> Sequence[Any]:
    return [given] if isinstance(given, str | os.PathLike) or not isinstance(given, Sequence) else given


def evaluate(
    player: AnyPlayer | None = None,
    boards: Boards | StrPath | None = None,
    count: int | None = None,
    seed: int = 0,
    arms: Sequence[str] | None = None,
    out: StrPath | None = None,
    *,
    game: str | None = None,
    partner: AnyPlayer | None = None,
    rules: Rules | None = None,
    **options: object,
) -> Evaluation:
    """`frugal eval`: plays the arms on test boards. `player` has every seat, or only seat 0 beside a `partner`."""
    host = Host()
    seats = {key: host.source(one) for key, one in [("player", player), ("partner", partner)] if one is not None}
    given = flags(game=game, count=count, seed=seed, arms=arms, out=_folder(out, host), **seats, **options)
    with boards_flags(boards, kept=True) as chosen, rules_flags(rules, options) as changed:
        return Evaluation(host.run("eval", *given, *chosen, *changed))


def crossplay(
    players: Sequence[AnyPlayer],
    boards: Boards | StrPath | None = None,
    count: int | None = None,
    seed: int = 0,
    *,
    out: StrPath | None = None,
    game: str | None = None,
    rules: Rules | None = None,
    **options: object,
) -> CrossPlay:
    """`frugal crossplay`: every player meets every other in both orders, and itself."""
    host = Host()
    sources = [host.source(player) for player in _several(players)]
    given = flags(game=game, count=count, seed=seed, out=_folder(out, host), **options)
    with boards_flags(boards, kept=True) as chosen, rules_flags(rules, options) as changed:
        return CrossPlay(host.run("crossplay", *sources, *given, *chosen, *changed))


def skills(
    player: AnyPlayer,
    boards: Boards | StrPath | None = None,
    count: int | None = None,
    seed: int = 0,
    *,
    rules: Rules | None = None,
    **options: object,
) -> dict[str, Any]:
    """`frugal skills`: what a player can do apart from its policy."""
    host = Host()
    given = flags(player=host.source(player), count=count, seed=seed, **options)
    with boards_flags(boards) as chosen, rules_flags(rules, options) as changed:
        return dict(host.run("skills", *given, *chosen, *changed))


def seal(out: StrPath, purpose: str, **options: object) -> Path:
    """`frugal seal`: sets boards aside for one experiment, and returns the seal's file."""
    run_json("seal", *flags(out=out, purpose=purpose, **options))
    return Path(out)


def register(
    seals: StrPath | Sequence[StrPath],
    players: AnyPlayer | Sequence[AnyPlayer],
    out: StrPath,
    *,
    rules: Rules | None = None,
    **options: object,
) -> Path:
    """`frugal register`: fixes the players and the claims, and returns the registration's file."""
    host = Host()
    named = [f"--players={host.source(player)}" for player in _several(players)]
    with rules_flags(rules, options) as changed:
        host.run("register", *map(os.fspath, _several(seals)), *named, *changed, *flags(out=out, **options))
    return Path(out)


def experiment(
    registration: StrPath, players: AnyPlayer | Sequence[AnyPlayer] = (), out: StrPath | None = None, **options: object
) -> Experiment:
    """`frugal e1`: opens the seals and judges the claims. A file runs no code, so name each function again."""
    host = Host()
    named = [f"--players={host.source(player)}" for player in _several(players)]
    return Experiment(host.run("e1", os.fspath(registration), *named, *flags(out=out, **options)))
