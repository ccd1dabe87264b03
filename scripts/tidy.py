"""Runs clang-tidy on each unity unit of a build, skipping those that passed with the same content."""

import argparse
import functools
import hashlib
import json
import re
import shlex
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PRECOMPILED: set[str] = set()
PRECOMPILING = threading.Lock()


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def digest(content: bytes) -> str:
    """Leaves out the checkout's location, so that clones share results."""
    return hashlib.sha256(content.replace(bytes(ROOT), b"")).hexdigest()


@functools.cache
def file_digest(path: str) -> str:
    return digest(Path(path).read_bytes())


def implicit_flags(compiler: str) -> list[str]:
    """Points Clang at the headers that the environment's GCC finds without being told."""
    sysroot = output_of(compiler, "-print-sysroot").strip()
    gcc = Path(output_of(compiler, "-print-libgcc-file-name").strip()).parent
    libraries = Path(compiler).parent.parent / "include"
    return [f"--sysroot={sysroot}", f"--gcc-install-dir={gcc}", f"-isystem{libraries}"]


@dataclass
class Unit:
    """One translation unit: the sources of one folder."""

    file: str
    compiler: str
    flags: list[str]
    sources: list[Path]

    def key(self, setup: str) -> str:
        """Changes with the flags and with the content of every file that the unit reads."""
        rule = output_of(self.compiler, *self.flags, "-M", "-MT", "unit", self.file)
        inputs = shlex.split(rule.replace("\\\n", " "))[1:]
        return digest("\n".join([setup, *self.flags, *map(file_digest, inputs)]).encode())

    def precompile(self, clang: Path) -> list[str]:
        """Clang's flags, with its own build of the precompiled header, since parsing is most of the cost."""
        flags = [*self.flags, *implicit_flags(self.compiler)]
        if "-include" not in flags:
            return flags
        at = flags.index("-include")
        header = flags[at + 1]
        del flags[at : at + 2]
        output = header.replace(".hxx", ".clang-pch")
        with PRECOMPILING:
            if output not in PRECOMPILED:
                output_of(
                    str(clang),
                    *flags,
                    "-w",
                    "-fpch-instantiate-templates",
                    "-xc++-header",
                    header,
                    "-o",
                    output,
                )
                PRECOMPILED.add(output)
        return [*flags, "-include-pch", output]


def read_units(build: Path) -> list[Unit]:
    """The largest come first, so that no core waits for one at the end."""
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        listed = re.findall(r'#include "(.+)"', file.read_text()) if file.parent.name == "Unity" else [file]
        sources = [path for name in listed if not (path := Path(name).resolve()).is_relative_to(build)]
        compiler, *flags = shlex.split(entry["command"])
        if sources:
            units.append(Unit(str(file), compiler, flags[: flags.index("-o")], sources))
    return sorted(units, key=lambda unit: -sum(source.stat().st_size for source in unit.sources))


def check(unit: Unit, command: list[str], setup: str, cache: Path) -> bool:
    passed = cache / unit.key(setup)
    if passed.exists():
        return True
    flags = unit.precompile(next(Path(command[0]).parent.glob("clang++-[0-9]*")))
    started = time.monotonic()
    arguments = [*command, unit.file, "--", *flags]
    result = subprocess.run(arguments, capture_output=True, text=True)
    print(f"{unit.sources[0].parent.relative_to(ROOT)}: {time.monotonic() - started:.0f} s", flush=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    passed.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--build", required=True, type=Path)
    parser.add_argument("--cache", required=True, type=Path)
    parser.add_argument("--jobs", required=True, type=int)
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT])
    options = parser.parse_args()

    every_unit = read_units(options.build.resolve())
    units: dict[str, Unit] = {}
    for folder in options.folders:
        inside = [u for u in every_unit if any(s.is_relative_to(folder.resolve()) for s in u.sources)]
        if not inside:
            parser.error(f"nothing in {folder} is part of the build")
        units |= {unit.file: unit for unit in inside}

    config = ROOT / ".clang-tidy"
    ours = f"^{re.escape(str(ROOT))}/(proto|ui|app|tests)/"
    command = [options.clang_tidy, "--quiet", f"--config-file={config}", f"--header-filter={ours}"]
    setup = output_of(options.clang_tidy, "--version") + file_digest(str(config)) + file_digest(__file__)
    options.cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda unit: check(unit, command, setup, options.cache), units.values()))
    print(f"clang-tidy: {sum(results)} of {len(results)} folders are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
