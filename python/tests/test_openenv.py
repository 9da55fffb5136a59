import socket
import threading

import pytest
from conftest import agreeable

import frugal

pytest.importorskip("openenv")


def test_an_episode_through_openenvs_client_has_the_exact_score() -> None:
    import uvicorn
    from openenv.core.generic_client import GenericEnvClient

    from frugal.openenv import create_app

    server = uvicorn.Server(uvicorn.Config(create_app(partner="scripted:exact", purpose="test"), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = threading.Thread(target=server.run, args=([listener],))
        serving.start()
        try:
            with GenericEnvClient(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}").sync() as client:
                step = client.reset(seed=4, board=1)
                assert "Your view" in step.observation["text"]
                while not step.done:
                    assert step.reward == 0
                    step = client.step({"text": agreeable(step.observation["observation"])})
                with pytest.raises(RuntimeError, match="reset first"):
                    client.step({"text": ""})
                assert client.state()["step_count"] > 0
        finally:
            server.should_exit = True
            serving.join()
    played = frugal.evaluate(agreeable, partner="scripted:exact", count=2, seed=4, arms=["T-dialogue"])
    assert step.reward == played.episodes["score"][1]
