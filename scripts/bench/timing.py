"""What the benchmarks share: generated inputs, and the times of whole processes."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
KITH = ROOT / "scripts/kith"
YARDSTICK = HERE / "yardstick/run"
WORK = ROOT / "target/bench"


def generated(work: Path, tool: str, *options: str | int) -> Path:
    """The folder that one of the yardstick's generators writes. It is kept for later runs."""
    words = [str(option) for option in options]
    folder = work / "-".join([tool, *(word for word in words if not word.startswith("--"))])
    if not (folder / "_DONE").exists():
        subprocess.run([YARDSTICK, f"make-{tool}", *words, folder], check=True, stdout=sys.stderr)
        (folder / "_DONE").touch()
    return folder


def build() -> None:
    """Builds the jar outside the timing."""
    subprocess.run([KITH, "--version"], check=True, stdout=sys.stderr)


@dataclass
class Timings:
    seconds: list[float] = field(default_factory=list)
    megabytes: int = 0

    def measure(self, command: list[str | Path], log: Path) -> "Timings":
        with log.open("w") as out:
            start = time.monotonic()
            process = subprocess.Popen(command, stdout=out, stderr=out)
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{command[0]} failed; see {log}")
        self.seconds.append(time.monotonic() - start)
        self.megabytes = max(self.megabytes, usage.ru_maxrss // 1024)
        return self

    def median(self) -> float:
        return statistics.median(self.seconds)
