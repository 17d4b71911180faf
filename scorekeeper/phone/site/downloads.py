"""Fetches the pinned files with pip and npm, which know this machine's indexes, and caches them."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs

from scorekeeper.phone.site import node
from scorekeeper.phone.site.pins import PLATFORMS, PYTHON, Pin
from scorekeeper.refusal import Refusal

Fetch = Callable[[Sequence[Pin], Path], None]


def cache_folder() -> Path:
    chosen = os.environ.get("SCOREKEEPER_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("scorekeeper", appauthor=False)


def obtain(pins: Sequence[Pin], fetch: Fetch) -> list[Path]:
    """Returns each pin's file, from the cache or else fetched. Its hash is checked either way."""
    cache = cache_folder()
    files = [cache / pin.sha256 for pin in pins]
    if lacking := [pin for pin in pins if _sha256(cache / pin.sha256) != pin.sha256]:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            fetch(lacking, Path(folder))
            fetched = {_sha256(file): file for file in Path(folder).iterdir()}
            for pin in lacking:
                if pin.sha256 not in fetched:
                    raise Refusal("download_altered", package=str(pin))
                fetched[pin.sha256].replace(cache / pin.sha256)
    return files


def from_pypi(pins: Sequence[Pin], folder: Path) -> None:
    lines = (f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}\n" for pin in pins)
    (folder / "wanted.txt").write_text("".join(lines), encoding="utf-8")
    _run(
        "pip",
        [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"],
        ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"],
        [f"--platform={platform}" for platform in PLATFORMS],
        [f"--requirement={folder / 'wanted.txt'}", f"--dest={folder}"],
    )


def from_npm(pins: Sequence[Pin], folder: Path) -> None:
    _run(
        "npm",
        [node.program("npm"), "pack", "--ignore-scripts", "--loglevel=error"],
        [f"--pack-destination={folder}", *(f"{pin.name}@{pin.version}" for pin in pins)],
    )


def _run(tool: str, *arguments: list[str]) -> None:
    command = [argument for group in arguments for argument in group]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"exit code {done.returncode}"]
        errors = [line for line in lines if "error" in line[:10].lower()] or lines[-1:]
        raise Refusal("download_failed", tool=tool, detail=" ".join(errors[:2]).rstrip("."))


def _sha256(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None
