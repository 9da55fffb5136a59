"""Any game as an OpenEnv server. It needs the extra `openenv`.

python -m frugal.openenv --partner builtin:frozen --port 8000
"""

import argparse
import json
import uuid
from typing import Any, Unpack

import uvicorn
from fastapi import FastAPI
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

from frugal.dialogue import Dialogue, Turn
from frugal.engine import EngineError
from frugal.protocol import Options


class FrugalAction(Action):
    text: str


class FrugalObservation(Observation):
    """`text` and `messages` are the prompt, and hold all that `seat` may know: show it nothing from earlier turns."""

    board: int
    seat: int | None
    text: str
    messages: list[dict[str, str]]
    observation: Any
    reason: str


class FrugalEnvironment(Environment):
    """The reward is 0 until the episode is done, and then the team's score less any `byte_cost`."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, game: str | None = None, **options: Unpack[Options]) -> None:
        super().__init__()
        self._dialogue, self._state = Dialogue(game, **options), State()

    def reset(
        self, seed: int | None = None, episode_id: str | None = None, board: int | None = None
    ) -> FrugalObservation:
        self._state = State(episode_id=episode_id or str(uuid.uuid4()))
        return _observation(self._dialogue.reset(seed, board))

    def step(self, action: FrugalAction, timeout_s: float | None = None) -> FrugalObservation:
        turn = self._dialogue.reply(action.text)
        self._state.step_count += 1
        return _observation(turn)

    @property
    def state(self) -> Any:
        return self._state

    def close(self) -> None:
        self._dialogue.close()


def _observation(turn: Turn) -> FrugalObservation:
    return FrugalObservation(**vars(turn) | {"done": turn.reward is not None, "reward": turn.reward or 0.0})


def create_app(game: str | None = None, *, sessions: int = 64, **options: Unpack[Options]) -> FastAPI:
    """An ASGI application that gives each of up to so many sessions an engine of its own."""
    Dialogue(game, **options).close()  # a mistake in the options shows now, and not in a client
    app: FastAPI = create_fastapi_app(
        lambda: FrugalEnvironment(game, **options), FrugalAction, FrugalObservation, max_concurrent_envs=sessions
    )
    return app


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m frugal.openenv", description="Serve a game to OpenEnv's clients.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--sessions", type=int, default=64, help="the most clients at once")
    for name in ("game", "boards", "purpose", "arm", "partner", "prompt"):
        parser.add_argument(f"--{name}", help="as in 'frugal env'")
    parser.add_argument("--seat", type=int, help="as in 'frugal env'")
    parser.add_argument("--rules", type=json.loads, help="changes to the rules, as a JSON object")
    options = vars(parser.parse_args())
    host, port = options.pop("host"), options.pop("port")
    try:
        app = create_app(**options)
    except EngineError as error:
        parser.error(str(error))
    uvicorn.run(app, host=host, port=port)


if __name__ == "__main__":
    main()
