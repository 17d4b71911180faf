"""Runs the phone's own Python under Node, since bytecode suits only the Python that made it."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from scorekeeper.config import ASSETS
from scorekeeper.phone.site.archives import archive, unarchived
from scorekeeper.phone.site.contents import PYTHON_PATH, Files
from scorekeeper.refusal import Refusal

OLDEST = 20


def program(name: str) -> str:
    """Returns the path of `node` or `npm`, or refuses if it is missing or Node is too old."""
    node, found = shutil.which("node"), shutil.which(name)
    if node and found:
        answer = subprocess.run([node, "--version"], capture_output=True, text=True, check=False)
        if (major := re.match(r"v(\d+)", answer.stdout)) and int(major[1]) >= OLDEST:
            return found
    raise Refusal("node_missing", oldest=str(OLDEST))


def scripts() -> Files:
    """Returns all of ours that runs under Node."""
    here = Path(__file__).parent
    files = {
        name: (here / name).read_bytes() for name in ("node.mjs", "compiler.py", "archives.py")
    }
    return files | {"tar.mjs": (ASSETS / "static/phone/worker/tar.js").read_bytes()}


def compiled(job: str, pyodide: Files, given: Files) -> Files:
    """Runs a job of compiler.py, in a Python whose file system holds the given files."""
    with tempfile.TemporaryDirectory() as folder:
        inputs = pyodide | scripts() | {"given.tar": archive(given), "empty": b""}
        for name, content in inputs.items():
            Path(folder, name).write_bytes(content)
        command = [program("node"), "node.mjs", job, PYTHON_PATH]
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            raise Refusal("site_uncompiled", detail=done.stderr.strip() or str(done.returncode))
        return unarchived(Path(folder, "made.tar").read_bytes())
