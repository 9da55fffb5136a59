import json
import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

from frugal.engine import program

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def scratch(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FRUGAL_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def meeting_program(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("game") / "meeting"
    # As the package's own program is built, so that Go has most of it cached.
    build = ["go", "build", "-trimpath", "-o", str(path), "./examples/game"]
    subprocess.run(build, cwd=ROOT, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
    return path


@pytest.fixture
def meeting(meeting_program: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """A user's own game, which has three seats and no arrays."""
    monkeypatch.setenv("FRUGAL_PROGRAM", str(meeting_program))


def command_line(*arguments: str) -> Any:
    return json.loads(subprocess.run([program(), *arguments, "--json"], capture_output=True, check=True).stdout)


def agreeable(seen: Any) -> str:
    """An Assignment player that states its first cell, proposes and accepts."""
    if "accept" in seen["moves"]:
        return "01234567 accept"
    told = seen["view"][0]["text"] if seen["may_state"] and seen["turn"] == 0 else ""
    return f"76543210 {'propose' if 'propose' in seen['moves'] else ''} {told}"
