"""Builds of the site. Each is made once for all of a run's processes, and cached for later runs."""

import fcntl
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from scorekeeper.phone.site import contents
from scorekeeper.phone.site.archives import archive, unarchived
from tests.needs import lacking

ROOT = Path(__file__).parents[2]
RELEASED = "0fe35444fb4762c634bcecb6e83ec345823edcd0"


def one_at_a_time(config, make):
    """Calls `make` under a lock, so that another process waits for its result and has it cached."""
    with (config.cache.mkdir("phone") / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return make()


def cached(config, name, key, make):
    """Returns the files that `make` returns. Only those of the latest key stay in the cache."""
    folder = config.cache.mkdir("phone")
    file = folder / f"{name}-{key}.tar"

    def read():
        if not file.exists():
            for old in folder.glob(f"{name}-*"):
                old.unlink()
            file.with_suffix(".partial").write_bytes(archive(make()))
            file.with_suffix(".partial").replace(file)
        return unarchived(file.read_bytes())

    return one_at_a_time(config, read)


def released_site():
    """Builds the site with the code of the last release, from the repository's history."""
    git = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=False)
    if git.returncode:
        lacking(f"the released commit is not in this clone: {git.stderr.decode()}")
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(git.stdout)) as tar,
    ):
        tar.extractall(folder, filter="data")
        build = "from pathlib import Path; from scorekeeper.phone.site.build import build"
        command = [sys.executable, "-c", f"{build}; build(Path('built'))"]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, check=True)
        return contents.files_under(Path(folder, "built"))
