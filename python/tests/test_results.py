import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, command_line

import frugal


@pytest.mark.parametrize("game", frugal.games())
def test_every_games_results_are_data_frames(game: str) -> None:
    result = frugal.evaluate("scripted:random", game=game, count=2)
    assert list(result.episodes.columns[:3]) == ["arm", "board", "score"]
    assert set(result.episodes["arm"]) == set(result.arms.index) == set(result.turns["arm"])
    assert result.turns["seat"].notna().all() and result.generations.empty


def test_a_stored_run_has_generations_and_a_report() -> None:
    result = frugal.Result(shutil.copytree(ROOT / "testdata/v0.1.0/run", "run"))
    assert result.generations["generation"].tolist() == [0, 1]
    assert {"score", "statements", "conversations"} <= set(result.generations.columns)
    assert result.report()._repr_html_().startswith('<iframe srcdoc="&lt;!DOCTYPE html&gt;')


@pytest.mark.parametrize("game", frugal.games())
def test_boards_go_out_and_back_as_arrays(game: str) -> None:
    boards = frugal.draw_boards(3, game=game, seed=2)
    drawn = frugal.evaluate("scripted:random", game=game, count=3, seed=2)
    for _ in range(2):
        assert frugal.evaluate("scripted:random", boards, game=game, seed=2, out="a").digest == drawn.digest
    assert frugal.score(boards, frugal.solve(boards, game=game), game=game).tolist() == [1, 1, 1]


def test_the_solver_and_the_rungs_take_arrays() -> None:
    boards = frugal.draw_boards(5)
    assert boards["table"].shape == (5, 8, 8)
    rungs = command_line("ceilings", "--count=5", "--statements=0,2")["rungs"]
    assert {name: list(scores) for name, scores in frugal.rungs(boards, np.array([0, 2])).items()} == rungs

    best = boards.pop("best_assignment_reward")
    diagonal = np.tile(np.arange(8), (5, 1))
    assert (frugal.score(boards, diagonal) == boards["table"].trace(axis1=1, axis2=2) / best).all()
    boards["table"][:] = 9 * np.eye(8)[::-1]
    assert (frugal.solve(boards) == diagonal[:, ::-1]).all()
    with pytest.raises(frugal.EngineError, match=r"board 0: .* is no matching"):
        frugal.score(boards, diagonal + 256)
    with pytest.raises(frugal.EngineError, match="2 decisions for 5 boards"):
        frugal.score(boards, diagonal[:2])
    boards["table"][3, 0, 0] = 100
    with pytest.raises(frugal.EngineError, match=r"^board 3: .*table"):
        frugal.solve(boards)


def test_weights_from_elsewhere_take_a_seat() -> None:
    def digest(player: str | Path) -> str:
        return frugal.evaluate(player, count=3, arms=["T-dialogue"]).digest

    weights = frugal.load_weights("builtin:frozen")
    assert digest(frugal.save_weights(weights, "same.safetensors", "builtin:frozen")) == digest("builtin:frozen")
    weights["head.mean"] = np.zeros_like(weights["head.mean"])
    assert digest(frugal.save_weights(weights, "other.safetensors", "builtin:frozen")) != digest("builtin:frozen")
    del weights["norm"]
    with pytest.raises(frugal.EngineError, match="lacks the tensor norm"):
        digest(frugal.save_weights(weights, "short.safetensors", "builtin:frozen"))
