"""`make mutants`: has mutmut plant small faults one at a time, and shows those that no test finds.

It all happens in a temporary copy. To try only some, name them as the report does, or by a
pattern: `python -m tools.mutants 'scorekeeper.engine.money.*'`.

Constants and declarations outside functions are not mutated.
"""

import ast
import difflib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
MUTMUT = "mutmut==3.10.0"
CAUGHT = ("killed", "timeout")


class Area(NamedTuple):
    """Code to mutate, with only its own quick tests: a survivor runs every test that reaches it."""

    sources: tuple[str, ...]
    tests: tuple[str, ...]


AREAS = {
    "engine": Area(("engine/[!c]*/*.py",), ("engine", "wording/test_examples.py")),
    "cards": Area(("engine/cards/*.py",), ("engine/cards", "engine/game/test_cases.py")),
    "amounts": Area(("formats/amounts.py",), ("formats/test_amounts.py", "engine/money")),
    "payments": Area(
        ("actions/payments.py", "store/parts/payments.py", "store/parts/plans.py"),
        (
            "actions/test_payments.py",
            "actions/test_look_alikes.py",
            "actions/test_time_zones.py",
            "web/money/test_travelling.py",
            "web/money/test_wallets.py",
        ),
    ),
    "access": Area(
        (
            "store/access.py",
            "store/database/transactions.py",
            "store/rate_limits.py",
            "web/access.py",
        ),
        ("actions/test_access.py", "web/test_access.py", "web/home", "web/table/test_share.py"),
    ),
}
# A fork server has run no test, so no cache holds an answer from before the mutation.
_CONFIG = """
[tool.mutmut]
source_paths = ["scorekeeper"]
only_mutate = {sources}
also_copy = ["templates", "static", "tools"]
pytest_add_cli_args_test_selection = {tests}
pytest_add_cli_args = [
    "--assert=plain", "--tb=no", "--capture=no", "-pno:cacheprovider", "-pno:unraisableexception",
    "-pno:threadexception", "-pno:logging", "-pno:warnings", "-pno:doctest", "-pno:junitxml",
    "-pno:unittest", "-pno:legacypath", "-pno:faulthandler", "-pno:stepwise", "-pno:pastebin",
]
process_isolation = "forkserver"
use_git_change_detection = false
timeout_constant = 2.0
timeout_multiplier = 4.0
"""
# Added to the copy's conftest.py.
_QUICKER_TESTS = """
import gc, pathlib, shutil, sys
from scorekeeper.engine.cards import odds, ranking
from tests import tour

settings.register_profile("quick", settings.default, max_examples=15, phases=["generate"])
settings.load_profile("quick")
MUTATING_CARDS = "mutmut" in pathlib.Path(odds.__file__).read_text()
WARM, EMPTY, warm_apps = pathlib.Path("warm").resolve(), pathlib.Path("empty").resolve(), []


@pytest.fixture
def app(tmp_path, monkeypatch):
    if warm_apps and "install" not in os.environ["MUTANT_UNDER_TEST"]:
        app = warm_apps[0]
        shutil.rmtree(WARM)
        shutil.copytree(EMPTY, WARM)
        monkeypatch.setattr(app, "view_functions", app.view_functions.copy())
        monkeypatch.setitem(app.config, "SCOREKEEPER", Config(WARM))
    else:
        app = create_app(Config(tmp_path / "data"))
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(autouse=True, scope="module")
def cold_caches():
    # Or mutmut would credit a cached function only to the first test file that called it.
    for name, module in list(sys.modules.items()):
        if name.startswith("scorekeeper.engine"):
            for found in vars(module).values():
                if hasattr(found, "cache_clear"):
                    if MUTATING_CARDS or ".cards." not in found.__module__:
                        found.cache_clear()


def pytest_collection_finish(session):
    # What the fork server does here, no mutant has to do again.
    if session.config.option.collectonly:
        warm_apps.append(app := create_app(Config(WARM)))
        shutil.copytree(WARM, EMPTY)
        client = app.test_client()
        for path in tour.played_screens(sender(client), "", tour.AWKWARD).values():
            client.get(path)
        with app.app_context():
            db.engine.dispose()
        for deck in () if MUTATING_CARDS else (52, 32):
            for three in (None, 30, 30.5):
                for fire in (False, True):
                    odds.possible_totals(ranking.Ranking("suit", deck, three, fire))
        gc.freeze()
"""


class _Undecorate(ast.NodeTransformer):
    """Rewrites `@cache` as `f = cache(f)`, since mutmut passes over a decorated function."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        decorators, node.decorator_list = node.decorator_list, []
        calls = (f"{node.name} = {ast.unparse(one)}({node.name})" for one in reversed(decorators))
        return [node, *ast.parse("\n".join(calls)).body]


def sources_of(area: Area) -> list[Path]:
    found = (path for pattern in area.sources for path in ROOT.glob(f"scorekeeper/{pattern}"))
    return sorted(path.relative_to(ROOT) for path in found)


def copy_project(area: Area, copy: Path) -> None:
    for folder in ("scorekeeper", "templates", "static", "tests", "tools"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for source in sources_of(area):
        tree = _Undecorate().visit(ast.parse((ROOT / source).read_bytes()))
        (copy / source).write_text(ast.unparse(tree), encoding="utf-8")
    config = _CONFIG.format(
        sources=[source.as_posix() for source in sources_of(area)],
        tests=[f"tests/{name}" for name in area.tests],
    )
    for name, more in (("pyproject.toml", config), ("tests/conftest.py", _QUICKER_TESTS)):
        (copy / name).write_bytes((ROOT / name).read_bytes() + more.encode())


def try_mutants(copy: Path, tool: Path, patterns: list[str]) -> dict[str, str]:
    """Test the mutants, and give what became of each by its name."""
    environment = os.environ | {"PYTHONPATH": str(tool), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def mutmut(*arguments: str) -> str:
        command = [sys.executable, "-m", "mutmut", *arguments]
        done = subprocess.run(
            command, cwd=copy, env=environment, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            sys.exit(done.stdout[-4000:] + done.stderr)
        return done.stdout

    mutmut("run", "--max-children", "1", *patterns)
    lines = (line.strip().split(": ") for line in mutmut("results", "--all", "true").splitlines())
    return {name: fate for name, fate in lines if not patterns or fate != "not checked"}


@cache
def _functions(file: Path) -> dict[str, ast.FunctionDef]:
    nodes = ast.walk(ast.parse(file.read_bytes()))
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def change_made(copy: Path, mutant: str) -> list[str]:
    module, _, name = mutant.rpartition(".")
    path = copy / "mutants" / module.replace(".", "/")
    functions = _functions(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))
    before, after = (
        ast.unparse(functions[one]).replace(one, "f").splitlines()
        for one in (name.rpartition("_")[0] + "_orig", name)
    )
    changed = list(difflib.unified_diff(before, after, n=0))[2:]
    return [f"{line[0]} {line[1:].strip()}" for line in changed if line[0] in "+-"]


def _reaches(pattern: str, area: Area) -> bool:
    """Say whether the pattern could name a mutant in this area."""
    modules = [".".join(source.with_suffix("").parts) for source in sources_of(area)]
    modules = [module.removesuffix(".__init__") for module in modules]
    return any(pattern.startswith(f"{one}.") or fnmatch(f"{one}.", pattern) for one in modules)


def main(patterns: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="mutants-") as folder:
        tool = Path(folder, "tool")
        install = ["install", "--quiet", "--constraint", "constraints.txt", "--target", str(tool)]
        subprocess.run([sys.executable, "-m", "pip", *install, MUTMUT], cwd=ROOT, check=True)
        for name, area in AREAS.items():
            ours = [pattern for pattern in patterns if _reaches(pattern, area)]
            if patterns and not ours:
                continue
            copy, started = Path(folder, name), time.monotonic()
            copy_project(area, copy)
            fates = try_mutants(copy, tool, ours)
            for mutant, fate in fates.items():
                if fate != "killed":
                    print(f"{mutant}: {fate}", *change_made(copy, mutant), sep="\n    ")
            counts = Counter(fates.values())
            print(
                f"== {name}: {sum(counts[fate] for fate in CAUGHT)} of {len(fates)} caught",
                f"in {time.monotonic() - started:.0f} s {dict(counts)}",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
