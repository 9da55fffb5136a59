"""Puts the engine in the package: its program in a wheel, and its source in an sdist."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so it needs no particular C library. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class Engine(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        source = root / "engine" if (root / "engine").is_dir() else root.parent
        if not (source / "go.mod").is_file():
            raise RuntimeError(f"the engine's source is not in {source}: build from a whole clone")
        if shutil.which("go") is None:
            raise RuntimeError("building from source needs Go 1.26 on the PATH: install it, or install a wheel")
        self.scratch = tempfile.TemporaryDirectory()
        if self.target_name == "sdist":
            for path in source.iterdir():
                if path.name in ("go.mod", "go.sum", "LICENSE") or (path != root and holds_go(path)):
                    build_data["force_include"][str(path)] = f"engine/{path.name}"
            return

        # scripts/release has built the program already, and gathered the licences of all that is in it.
        built = Path(os.environ.get("FRUGAL_BUILT") or self.scratch.name)
        system = "/".join(go(source, "env", "GOOS", "GOARCH").split())
        program = built / ("frugal.exe" if system.startswith("windows") else "frugal")
        if not program.exists():
            go(source, "build", "-trimpath", "-ldflags=-s -w", "-o", str(program), "./cmd/frugal")
        platform = PLATFORMS.get(system, sysconfig.get_platform().replace("-", "_").replace(".", "_"))
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)
        build_data["shared_scripts"][str(program)] = program.name
        for notice in [source / "LICENSE", *built.glob("NOTICES.txt")]:
            build_data["extra_metadata"][str(notice)] = notice.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def holds_go(path: Path) -> bool:
    return path.is_dir() and not path.name.startswith(".") and any(path.rglob("*.go"))


def go(source: Path, *arguments: str) -> str:
    return subprocess.check_output(["go", *arguments], cwd=source, env=os.environ | {"CGO_ENABLED": "0"}, text=True)
