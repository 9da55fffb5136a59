import pickle
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import agreeable
from pettingzoo.test import api_test, seed_test

import frugal

GAMES = frugal.games()


def check_aec(game: str, text: bool) -> None:
    api_test(frugal.aec_env(game, text=text), num_cycles=300)
    seed_test(lambda: frugal.aec_env(game, text=text))


def check_batch(game: str, text: bool) -> None:
    with frugal.VectorEnv(8, game, seed=3, text=text) as envs:
        envs.reset()
        ended = np.zeros(8, bool)
        while not ended.all():
            seen, rewards, terminated, truncated, info = envs.step(envs.sample())
            assert envs.observation_space.contains(seen)
            assert info["legal"].all() and not truncated.any()
            assert ((rewards >= 0) & (rewards <= terminated)).all()
            ended |= terminated


@pytest.mark.filterwarnings("ignore:Action space for each agent")  # text
@pytest.mark.parametrize("text", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_environments(game: str, text: bool) -> None:
    check_aec(game, text)
    check_batch(game, text)


@pytest.mark.filterwarnings("ignore:Action space for each agent")
@pytest.mark.usefixtures("meeting")
def test_a_game_without_arrays_has_text() -> None:
    check_aec("meeting", False)
    check_batch("meeting", False)
    assert frugal.aec_env("meeting").possible_agents == ["seat_0", "seat_1", "seat_2"]


@pytest.mark.parametrize("arm", GAMES["assignment"]["arms"])
def test_rewards_are_the_scores_of_an_evaluation(arm: str) -> None:
    env = frugal.aec_env(text=True, seed=5, purpose="test", arm=arm)
    rewards = []
    for _ in range(3):
        env.reset()
        for _agent in env.agent_iter():
            _, reward, terminated, _, info = env.last()
            env.step(None if terminated else agreeable(info["observation"]))
        rewards.append(reward)
    assert rewards == list(frugal.evaluate(agreeable, count=3, seed=5, arms=[arm]).episodes["score"])


def test_arrays_show_the_view_and_what_was_said() -> None:
    board = {key: values[0] for key, values in frugal.draw_boards(1, purpose="training").items()}
    view = np.where(board["mask1"], (board["table"] * board["scale1"]).astype(int), -1)
    told, unseen = int(view.argmax()), int(view.argmin())
    with frugal.VectorEnv(1) as envs:
        at = envs.action_layout.slices
        rows, _ = envs.reset()
        assert (envs.observation_layout.split(rows)["view"][0] == view).all()
        for action in [7, 6, 5, 4, 3, 2, 1, 0, at["state"].start + told, at["ask"].start + unseen]:
            rows, *_, info = envs.step([action])
        own = envs.observation_layout.split(rows[0])
        assert (own["budget"], own["question_allowance"], own["said"].sum()) == (24, 5, 3)
        assert envs.action_layout.split(info["action_mask"][0])["move"].tolist() == [1, 1, 0, 0, 0]

        rows, *_, info = envs.step([at["move"].start + 1])
        partner = envs.observation_layout.split(rows[0])
        assert info["seat"][0] == 1 and partner["pending"].tolist() == [7, 6, 5, 4, 3, 2, 1, 0]
        assert np.flatnonzero(partner["heard"] >= 0) == [told] and partner["heard"].max() == view.max()
        assert np.flatnonzero(partner["asked"]) == [unseen]


def next_turn(envs: frugal.VectorEnv, *actions: tuple[str, int]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The parts of the observation and of the mask, after some legal actions."""
    for name, index in actions:
        rows, *_, info = envs.step([envs.action_layout.slices[name].start + index])
        assert info["legal"][0]
    return envs.observation_layout.split(rows[0]), envs.action_layout.split(info["action_mask"][0])


def test_plannings_assistant_sees_only_the_preferences_that_it_is_told() -> None:
    board = frugal.draw_boards(1, game="planning", purpose="training")
    with frugal.VectorEnv(1, "planning") as envs:
        opening = envs.observation_layout.split(envs.reset()[0][0])
        assert opening["price"].tolist() == [site["est_price"] for site in board["events"][0]]
        assert (opening["weight"] == -1).all()
        user, mask = next_turn(envs, ("site", 4), ("site", 2), ("site", 9), ("move", 1))
        assert user["proposals"][0].tolist() == [4, 2, 9] and (user["price"] == -1).all()
        assert user["totals"][0] == user["scorecards"][0].sum()
        assert mask["state"].sum() == len(board["preferences"][0])
        kind = int(mask["state"].argmax())
        heard, _ = next_turn(envs, ("state", kind), ("total", 0), ("move", 2))
        assert np.flatnonzero(heard["weight"] >= 0) == [kind] and heard["totals"][0] == user["totals"][0]
        assert (heard["good"][kind] == user["good"][kind]).all() and heard["good"].sum() < user["good"].sum()


def test_mediations_assistant_sees_only_the_events_that_it_is_told() -> None:
    private = 57  # the first such slot
    with frugal.VectorEnv(1, "mediation") as envs:
        opening = envs.observation_layout.split(envs.reset()[0][0])
        assert (opening["start"][:, private:] == -1).all() and (opening["value"] == -999).all()
        user, _ = next_turn(envs, ("flight", 1), ("flight", 2), ("ask", 30), ("move", 0))
        assert (user["start"][0, :private] == opening["start"][0, :private]).all() and (user["start"][1] == -1).all()
        assert np.flatnonzero(user["asked"]) == [30]
        heard, _ = next_turn(envs, ("state", private + 1), ("move", 0), ("move", 0))
        assert np.flatnonzero(heard["value"] > -999) == [private] and heard["previous"].tolist() == [1, 2]
        assert all(heard[part][0, private] == user[part][0, private + 1] for part in ("start", "end", "value"))


def test_a_partner_fills_the_other_seats() -> None:
    with frugal.VectorEnv(6, partner="builtin:frozen", seat=1, rules={"budget": 16}) as envs:
        assert envs.rules["budget"] == 16
        envs.reset()
        for _ in range(40):
            assert (envs.step(envs.sample())[4]["seat"] == 1).all()
    api_test(frugal.aec_env(partner="scripted:exact", seat=1, arm="S-local"), num_cycles=50)


def test_boards_and_rules_may_come_from_numpy() -> None:
    boards = frugal.draw_boards(2, purpose="training")
    with frugal.VectorEnv(2, boards=boards, rules={"budget": np.int64(16)}) as given:
        assert (given.reset()[0] == frugal.VectorEnv(2, rules={"budget": 16}).reset()[0]).all()


def test_rules_may_be_named() -> None:
    assert frugal.aec_env("planning", rules="dialop").metadata["name"] == "planning-dialop"
    assert list(frugal.evaluate("scripted:random", count=1, rules="dialop").arms.index) == ["dialop"]


def test_seeds_repeat_and_a_plain_reset_goes_on() -> None:
    with frugal.VectorEnv(4, seed=1) as envs:
        first, _ = envs.reset()
        action = envs.sample()
        assert envs.reset()[1]["board"].tolist() == [4, 5, 6, 7]
        assert (envs.reset(seed=2)[0] != first).any()
        assert (envs.reset(seed=1)[0] == first).all() and (envs.sample() == action).all()


def test_gymnasiums_wrappers_and_pickle_take_them() -> None:
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(frugal.VectorEnv(2, arm="S-local"))
    envs.reset()
    for action in [*range(8), 136]:
        _, rewards, _, _, info = envs.step(np.array([action, action]))
    assert (info["episode"]["r"] == rewards).all() and rewards.all()
    assert pickle.loads(pickle.dumps(frugal.aec_env(arm="S-local"))).rules["turns"] == 1


def test_an_illegal_reply_loses_the_turn_and_says_why() -> None:
    env = frugal.aec_env(text=True)
    env.reset()
    env.step("01234567 accept")
    assert env.agent_selection == "seat_1" and env.infos["seat_0"]["reason"].startswith("out of order")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "chess"}, "the games are assignment"),
        ({"arm": "T-none"}, "no arm is named"),
        ({"boards": "missing.jsonl"}, "no such file"),
        ({"rules": {"budget": -1}}, "^rules.budget: is -1"),
        ({"partner": "scripted:exact", "seat": 2}, "no seat 2"),
        ({"seat": 1}, "needs a partner"),
    ],
)
def test_the_engines_refusal_is_an_exception(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(frugal.EngineError, match=cause):
        frugal.VectorEnv(2, **options)


def test_bad_actions_change_nothing() -> None:
    with frugal.VectorEnv(2) as envs:
        with pytest.raises(frugal.EngineError, match="reset first"):
            envs.step([0, 0])
        envs.reset()
        for actions in ([0], [0.5, 1], [0, 2**32], [0, -1], [0, 141], None):
            with pytest.raises((ValueError, frugal.EngineError), match="action"):
                envs.step(actions)
        assert envs.step([0, 0])[4]["legal"].all()
