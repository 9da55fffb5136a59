import json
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
    subprocess.run(["go", "build", "-o", str(path), "./examples/game"], cwd=ROOT, check=True)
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
