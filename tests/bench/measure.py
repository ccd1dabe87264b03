"""Runs one program, and takes its time and its peak private memory."""

import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

WINDOW_TIMEOUT = 300


class RunFailed(Exception):
    pass


@dataclass(frozen=True)
class Contender:
    name: str
    command: list[str]
    # How many times faster than this peer we must be. Below 1, the peer is a floor that we may stay above.
    target: float | None = None
    # For a window, the log line that stops the clock.
    until: str | None = None
    statuses: tuple[int, ...] = (0,)
    # The file that it writes, when that is not standard output.
    writes: Path | None = None


@dataclass(frozen=True)
class Figure:
    seconds: float
    memory: int

    def __str__(self) -> str:
        return f"{self.seconds:8.3f} s {self.memory / 1e6:7.0f} MB"


def verdict(is_met: bool) -> str:
    return "ok" if is_met else "MISSED"


def memory_allowance(path: str) -> float:
    return 100e6 + os.path.getsize(path) / 10


def private_memory(pid: int) -> int:
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return 0
    return sum(int(line.split()[1]) * 1024 for line in lines if line.startswith("RssAnon:"))


class MemoryWatch(threading.Thread):
    """Linux keeps no peak of private memory, so this polls. That takes a little of the CPU time."""

    def __init__(self, pid: int) -> None:
        super().__init__()
        self.pid = pid
        self.peak = 0
        self.done = threading.Event()

    def run(self) -> None:
        while not self.done.wait(0.004):
            self.peak = max(self.peak, private_memory(self.pid))


def wait_for_line(process: subprocess.Popen[bytes], text: str) -> bool:
    assert process.stderr
    timeout = threading.Timer(WINDOW_TIMEOUT, process.kill)
    timeout.start()
    found = any(text.encode() in line for line in process.stderr)
    timeout.cancel()
    return found


def run(contender: Contender, stdout: Path, watch_memory: bool = False) -> tuple[float, int]:
    """Gives the seconds from the start of the process, and the bytes of memory if they were watched."""
    for earlier in (stdout, contender.writes):
        if earlier:
            earlier.unlink(missing_ok=True)
    os.sync()  # Otherwise one contender pays for what the last one wrote.
    environment = os.environ | ({"SPDLOG_LEVEL": "debug"} if contender.until else {})
    with stdout.open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(contender.command, stdout=output, stderr=subprocess.PIPE, env=environment)
    watch = MemoryWatch(process.pid)
    if watch_memory:
        watch.start()
    try:
        if contender.until:
            failure = (
                "" if wait_for_line(process, contender.until) else f'it never logged "{contender.until}"'
            )
        else:
            errors = process.communicate()[1].decode(errors="replace").strip()[-300:]
            failure = (
                "" if process.returncode in contender.statuses else f"exit {process.returncode}: {errors}"
            )
        seconds = time.perf_counter() - start
    finally:
        watch.done.set()
        process.kill()
        process.wait()
    if failure:
        raise RunFailed(f"{contender.name}: {failure}")
    return seconds, watch.peak


def count_instructions(contender: Contender, stdout: Path) -> int:
    """Unlike a time, this does not depend on caches or on what else the machine does."""
    counts = stdout.with_suffix(".cachegrind")
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}"]
    run(replace(contender, command=valgrind + contender.command), stdout)
    return int(counts.read_text().rpartition("summary:")[2])


@contextmanager
def private_desktop(folder: Path) -> Iterator[None]:
    """A display, settings and caches that nothing else uses."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    try:
        assert server.stdout
        os.environ.update(DISPLAY=f":{int(server.stdout.readline())}", QT_QPA_PLATFORM="xcb")
        for kind in ("CONFIG_HOME", "DATA_HOME", "STATE_HOME", "CACHE_HOME", "RUNTIME_DIR"):
            (folder / kind).mkdir(mode=0o700)
            os.environ[f"XDG_{kind}"] = str(folder / kind)
        yield
    finally:
        server.terminate()
        server.wait()
