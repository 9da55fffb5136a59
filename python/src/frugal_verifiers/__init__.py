"""Any game as the taskset `frugal-verifiers`. It needs the extra `verifiers`, whose ids have no dots."""

import asyncio
import contextlib
from collections.abc import Iterator
from typing import Any

import httpx
import verifiers.v1 as vf
from verifiers.v1.dialects.chat import message_to_wire

from frugal.dialogue import Dialogue

__all__ = ["FrugalEnv", "FrugalHarness", "FrugalTaskset"]


class FrugalConfig(vf.TasksetConfig):
    """As `frugal.VectorEnv` takes them. With no partner the model plays every seat."""

    game: str | None = None
    boards: str | None = None
    purpose: str | None = None
    arm: str | None = None
    rules: dict[str, Any] | None = None
    partner: str | None = None
    seat: int | None = None
    prompt: str | None = None
    seed: int = 0
    count: int = 1000
    """How many boards, each of which is a task."""


class FrugalData(vf.TaskData):
    board: int


class FrugalTask(vf.Task[FrugalData, vf.State, vf.TaskConfig]):
    pass


def _dialogue(config: FrugalConfig) -> Dialogue:
    return Dialogue(**{name: getattr(config, name) for name in FrugalConfig.__annotations__ if name != "count"})


class FrugalTaskset(vf.Taskset[FrugalTask, FrugalConfig]):
    def load(self) -> Iterator[FrugalTask]:
        _dialogue(self.config).close()  # a mistake in the settings shows once, and not in every episode
        for board in range(self.config.count):
            yield FrugalTask(FrugalData(idx=board, name=f"board {board}", board=board), self.config.task)


class FrugalHarness(vf.Harness[vf.HarnessConfig]):
    """Sends each prompt alone, as `frugal eval` does, since an arm may hide what an earlier one showed."""

    SUPPORTS_RESUME = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def resume(
        self, ctx: Any, trace: Any, runtime: Any, endpoint: str, secret: str, urls: Any, data: Any, new: Any, *_: Any
    ) -> Any:
        return await self.launch(ctx, trace, runtime, endpoint, secret, urls, data.model_copy(update={"prompt": new}))

    async def launch(self, ctx: Any, trace: Any, runtime: Any, endpoint: str, secret: str, urls: Any, data: Any) -> Any:
        request = {"model": ctx.model, "messages": [message_to_wire(message) for message in data.prompt]}
        async with httpx.AsyncClient(timeout=None, headers={"Authorization": f"Bearer {secret}"}) as client:
            response = await client.post(f"{endpoint}/chat/completions", json=request)
        return vf.ProgramResult(exit_code=int(response.is_error), stdout="", stderr=response.text * response.is_error)


class FrugalEnvConfig(vf.EnvConfig):
    player: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class FrugalEnv(vf.Env[FrugalEnvConfig]):
    """Each of the model's seats has a trace of its own, whose reward `score` is the team's."""

    async def run(self, task: FrugalTask, agents: Any) -> None:
        seats: dict[int | None, Any] = {}
        legal: dict[int | None, list[bool]] = {}
        async with contextlib.AsyncExitStack() as stack:
            dialogue = await asyncio.to_thread(_dialogue, self.taskset.config)
            stack.callback(dialogue.close)
            turn = await asyncio.to_thread(dialogue.reset, None, task.data.board)
            while turn.reward is None:
                seat = turn.seat
                if seat not in seats:
                    seats[seat], legal[seat] = await stack.enter_async_context(agents.player.interaction(task)), []
                segment = await seats[seat].turn([_message(**message) for message in turn.messages])
                if segment.terminated:  # an outage or a limit, which is nobody's move
                    return
                turn = await asyncio.to_thread(dialogue.reply, segment.last_reply)
                legal[seat].append(not turn.reason)
        for seat, interaction in seats.items():
            interaction.trace.record_reward("score", turn.reward, 1.0)
            interaction.trace.record_metric("legal", sum(legal[seat]) / len(legal[seat]))
            interaction.trace.info["seat"] = seat


def _message(role: str, content: str) -> Any:
    return vf.SystemMessage(content=content) if role == "system" else vf.UserMessage(content=content)
