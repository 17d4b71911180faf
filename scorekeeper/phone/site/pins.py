"""Exactly what the phone runs, besides Scorekeeper itself."""

import re
from pathlib import Path
from typing import NamedTuple


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


# From npm. Snapshots are a private part of Pyodide, so run tests/phone after any change here.
PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
XZ = Pin(
    "xz-decompress", "0.2.3", "b590b7ea774bd82e812d74c572d6c9fcd4abef4da752c974e8d335439f63e69c"
)
PYTHON = "3.14"
# The first is Pyodide's. The others are for libraries that publish no wheel without their C part.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")


def wheels() -> list[Pin]:
    text = Path(__file__).with_name("wheels.txt").read_text(encoding="utf-8")
    return [Pin(*line) for line in re.findall(r"^(\S+)==(\S+) --hash=sha256:(\w+)$", text, re.M)]
