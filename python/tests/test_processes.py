import os
import select
import signal
import subprocess
import sys

import pytest

import frugal

# The engine inherits the write end of a pipe, so the pipe ends when it does. The fork is as a data loader's.
PARENT = """
import functools, os, subprocess, sys, time
import frugal

tie = int(sys.argv[1])
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[tie])

def wait(*seen):
    os.close(tie)
    if os.fork() == 0:
        sys.stdin.read()
        os._exit(0)
    print("ready", flush=True)
    time.sleep(600)

"""
WORK = ["envs = frugal.VectorEnv(4); envs.reset(); wait()", "frugal.evaluate(wait, count=100)"]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("work", WORK, ids=["environment", "evaluation"])
def test_the_engine_ends_with_its_parent(work: str, ending: signal.Signals) -> None:
    tied, tie = os.pipe()
    with subprocess.Popen(
        [sys.executable, "-c", PARENT + work, str(tie)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        pass_fds=[tie],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as parent:
        os.close(tie)
        assert parent.stdout and parent.stdout.readline() == b"ready\n"
        assert not select.select([tied], [], [], 0)[0]
        parent.send_signal(ending)
        assert parent.wait(60) == -ending
        assert select.select([tied], [], [], 60)[0]
    os.close(tied)


def test_a_crash_is_an_exception_and_a_reset_recovers() -> None:
    with frugal.VectorEnv(2) as envs:
        first, _ = envs.reset()
        envs._engine._process._child.kill()
        with pytest.raises(frugal.EngineError, match="signal 9"):
            envs.step([0, 0])
        with pytest.raises(frugal.EngineError, match="reset it"):
            envs.step([0, 0])
        assert (envs.reset(seed=0)[0] == first).all()


def test_a_missing_program_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("FRUGAL_PROGRAM", "./absent")
    with pytest.raises(frugal.EngineError, match="absent cannot be started"):
        frugal.games()
