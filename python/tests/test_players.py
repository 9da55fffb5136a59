import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from conftest import agreeable, command_line

import frugal
from frugal.engine import flags

PROGRAM = """
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], "text": agreeable(request["observation"])}), flush=True)
"""


def test_a_name_gives_the_command_lines_digest() -> None:
    result = frugal.evaluate("scripted:exact", boards="hard", count=4, seed=9, arms=["S-local", "T-dialogue"], out="a")
    flags = "--player=scripted:exact --boards=hard --count=4 --seed=9 --arms=S-local,T-dialogue --out=b"
    assert result.digest == command_line("eval", *flags.split())["digest"]
    assert result.episodes.groupby("arm")["score"].mean().to_dict() == pytest.approx(result.arms["score"].to_dict())


def test_a_function_gives_the_digest_of_the_same_program_in_batches_or_not() -> None:
    Path("player.py").write_text("import json, sys\nAny = object\n" + inspect.getsource(agreeable) + PROGRAM)
    digest = command_line("eval", f"--player=exec:{sys.executable} player.py", "--count=8")["digest"]
    sizes = []

    def batched(requests: list[Any]) -> list[str]:
        sizes.append(len(requests))
        assert all(request["messages"][-1]["role"] == "user" and request["seed"] >= 0 for request in requests)
        return [agreeable(request["observation"]) for request in requests]

    assert frugal.evaluate(agreeable, count=8).digest == digest
    assert frugal.evaluate(frugal.Player(batched, batch=16, request=True), count=8).digest == digest
    assert 4 < max(sizes) <= 16


def test_an_exception_fails_its_episode_and_playing_again_mends_it(capsys: pytest.CaptureFixture[str]) -> None:
    broken = [True]

    def fragile(seen: Any) -> frugal.Reply:
        if broken and seen["turn"] == 1 and len(seen["view"]) % 2:
            raise KeyError("an odd view")
        return frugal.Reply(agreeable(seen), tokens_read=3)

    with pytest.warns(RuntimeWarning, match="an odd view"):
        episodes = frugal.evaluate(fragile, count=10, arms=["T-dialogue"], out="a").episodes
    failed = episodes[episodes["ending"] == "failed"]
    assert 0 < len(failed) < 10 and failed["score"].isna().all() and failed["failure"].str.contains("KeyError").all()
    shown = capsys.readouterr().err
    assert shown.count("Traceback") == 1 and 'raise KeyError("an odd view")' in shown

    broken.clear()
    episodes = frugal.evaluate(fragile, count=10, arms=["T-dialogue"], out="a").episodes
    assert episodes["score"].notna().all() and (episodes["tokens_read"] == 6).all()


@pytest.mark.parametrize(
    ("player", "cause"),
    [(lambda seen: None, "returns a string"), (frugal.Player(lambda seen: [], batch=2), "as many replies")],
)
def test_a_wrong_kind_of_reply_fails_its_episode(player: Any, cause: str) -> None:
    with pytest.warns(RuntimeWarning, match=cause):
        result = frugal.evaluate(player, count=1, arms=["S-local"])
    assert result.episodes["score"].isna().all() and "S-local" in repr(result)


def fixed(record: str) -> Callable[[Any], str]:
    return lambda seen: record + " accept" * ("accept" in seen["moves"])


def test_a_folder_resumes_with_its_own_function_alone() -> None:
    first = frugal.evaluate(fixed("01234567"), count=2, out="a")
    assert frugal.evaluate(fixed("01234567"), count=2, out="a").digest == first.digest
    with pytest.raises(frugal.EngineError, match="the player has changed"):
        frugal.evaluate(fixed("76543210"), count=2, out="a")
    with pytest.raises(frugal.EngineError):
        frugal.evaluate(frugal.Player(fixed("01234567"), version="2"), count=2, out="a")
    assert frugal.evaluate(fixed("01234567"), count=2).digest != frugal.evaluate(fixed("76543210"), count=2).digest
    assert command_line("verify", "a")["verified"][0]["digest"] == first.digest


def test_functions_meet_in_cross_play() -> None:
    result = frugal.crossplay([fixed("01234567"), fixed("76543210"), "scripted:exact"], count=3)
    alone = frugal.evaluate(fixed("76543210"), count=3, arms=["T-dialogue"], partner="scripted:exact")
    assert result.scores.iloc[1, 2] == alone.arms.loc["T-dialogue", "score"]
    assert result.scores.iloc[0, 0] != result.scores.iloc[1, 1]
    assert len(result.episodes) == 27


def test_rules_do_not_displace_a_study_file() -> None:
    Path("study.toml").write_text("[rules]\nturns = 2\n")
    with pytest.raises(ValueError, match="put them in that file"):
        frugal.evaluate("scripted:ask", count=2, study_file="study.toml", rules={"budget": 8})


def test_a_dict_is_passed_on_as_json() -> None:
    assert flags(request_fields={"temperature": 0}) == ['--request-fields={"temperature": 0}']


def test_a_function_is_examined() -> None:
    assert frugal.skills(agreeable, count=4)["legal_rate"] == 1
    with pytest.raises(frugal.EngineError, match="ZeroDivisionError"):
        frugal.skills(lambda seen: str(1 / 0), count=4)


def test_a_function_is_registered_and_judged() -> None:
    registration = frugal.register(frugal.seal("main.toml", "a test", count=30, seed=1), agreeable, "plan.toml")
    with pytest.raises(frugal.EngineError, match="not among the registered"):
        frugal.experiment(registration, fixed("01234567"))
    result = frugal.experiment(registration, agreeable)
    assert result.verdicts.loc[0, "claim"] == "1" and result.verdicts.loc[0, "verdict"] != "supported"
    assert result.episodes["board"].nunique() == 30


@pytest.mark.usefixtures("meeting")
def test_a_function_plays_a_game_of_ones_own() -> None:
    result = frugal.evaluate(
        lambda seen: "pick 0" if seen["picks"] else "say", game="meeting", count=2, arms=["T-dialogue"]
    )
    assert result.turns["seat"].tolist() == [0, 1, 2, 0, 1, 2, 0, 1]
