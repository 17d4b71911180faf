"""`scorekeeper site`, and what it fetches."""

import ast
import hashlib
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path

import pytest

from scorekeeper.cli.main import run
from scorekeeper.phone.site import build, contents, downloads, pins, runtime
from scorekeeper.phone.site.compiler import drop_docstrings
from scorekeeper.phone.site.pins import Pin
from scorekeeper.refusal import Refusal
from scorekeeper.wording.refusals import sentence
from tests.phone.browsers import program
from tests.phone.host import Host

ROOT = Path(__file__).parents[2]
# Dependencies that only cli/, server/ and phone/site/ import.
NOT_ON_THE_PHONE = {"a2wsgi", "flask-compress", "ifaddr", "pip", "uvicorn", "waitress"}


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def pin_of(content, name="sample"):
    return Pin(name, "1.0", hashlib.sha256(content).hexdigest())


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """Starts a host on loopback, and makes it the only index that pip and npm know."""
    host = Host(tmp_path / "registry")
    host.folder.mkdir()
    host.start()
    for name in [name for name in os.environ if name.upper().startswith(("PIP_", "NPM_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SCOREKEEPER_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("PIP_INDEX_URL", host.url)
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", host.url)
    monkeypatch.setenv("NPM_CONFIG_CACHE", str(tmp_path / "npm"))
    monkeypatch.setenv("NPM_CONFIG_UPDATE_NOTIFIER", "false")
    yield host
    host.stop()


def test_the_phone_runs_every_library_of_the_app_at_the_tested_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {normal(re.match(r"[\w.-]+", line)[0]) for line in project["dependencies"]}
    constraints = re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.M)
    pinned = {normal(pin.name): pin.version for pin in pins.wheels()}
    assert needed - NOT_ON_THE_PHONE <= pinned.keys()
    tested = {normal(name): version for name, version in constraints}
    assert pinned == {name: tested.get(name, version) for name, version in pinned.items()}


def test_a_wheel_comes_from_the_configured_index_once(registry):
    wheel = registry.folder / "sample/sample-1.0-py3-none-any.whl"
    wheel.parent.mkdir()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("sample-1.0.dist-info/METADATA", "Name: sample\nVersion: 1.0\n")
        archive.writestr("sample-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    content = wheel.read_bytes()

    with pytest.raises(Refusal) as refused:
        downloads.obtain([pin_of(b"another file")], downloads.from_pypi)
    assert "do not match the hashes" in sentence(refused.value).lower()

    [cached] = downloads.obtain([pin_of(content)], downloads.from_pypi)
    registry.stop()
    assert downloads.obtain([pin_of(content)], downloads.from_pypi) == [cached]
    assert cached.read_bytes() == content


def test_a_package_is_checked_whether_fetched_or_cached(registry):
    def fetch(_, folder):
        (folder / "sample-1.0.tgz").write_bytes(b"package")

    with pytest.raises(Refusal) as refused:
        downloads.obtain([pin_of(b"another package")], fetch)
    assert "sample 1.0 does not match its pinned hash" in sentence(refused.value)
    assert list(downloads.cache_folder().iterdir()) == []

    [cached] = downloads.obtain([pin_of(b"package")], fetch)
    cached.write_bytes(b"rotten")
    assert downloads.obtain([pin_of(b"package")], fetch)[0].read_bytes() == b"package"


@pytest.mark.slow
def test_a_registry_without_pyodide_is_named_and_nothing_is_written(registry, tmp_path, capsys):
    program("npm")
    assert run(["site", str(tmp_path / "site")]) == 1
    assert re.search("could not be fetched with npm: .*404", capsys.readouterr().err)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("version", [None, "v18.20.4"])
def test_building_without_node_20_says_so_first(registry, tmp_path, capsys, monkeypatch, version):
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("node", "npm") if version else ():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / name).chmod(0o755)
    assert run(["site", str(tmp_path / "site")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "needs Node 20 or later" in line
    assert registry.asked == []


def test_pyodide_is_shipped_without_its_wasm_trampoline_or_not_at_all(site):
    [shipped] = [content for path, content in site.items() if path.endswith("pyodide.asm.js")]
    assert b"function getPyEMTrampolinePtr(){let trampolineModule;return 0;" in shipped

    [package] = downloads.obtain([pins.PYODIDE], downloads.from_npm)
    script = runtime.package_files(package)["pyodide.asm.mjs"]
    for changed in (
        script.replace(b"WasmTramp", b"GcTramp"),
        script + b"getWasmTrampolineModule()",
    ):
        with pytest.raises(Refusal) as refused:
            runtime.with_javascript_trampoline({"pyodide.asm.mjs": changed})
        assert "JavaScript trampoline" in sentence(refused.value)


def test_an_app_that_fails_under_the_phones_python_stops_the_build(foundation):
    app = {f"{contents.PACKAGES}/scorekeeper/__init__.py": b"import smtplib"}
    with pytest.raises(Refusal) as refused:
        build.compiled_app(foundation, app)
    assert "No module named 'smtplib'" in sentence(refused.value)


def test_the_download_is_small_and_an_update_to_the_app_smaller(site, foundation, compiled_app):
    # The licences are on the site, but no phone fetches them.
    assert sum(map(len, site.values())) - len(site["licenses.txt"]) < 9e6
    template = f"{contents.PACKAGES}/scorekeeper/templates/phone/file.html"
    newer = build.site_files(foundation, compiled_app | {template: b"Changed"})
    assert 0 < sum(len(content) for _, content in newer.items() - site.items()) < 1.5e6


def test_the_spreadsheet_library_is_shipped_but_not_imported_at_the_start(foundation, compiled_app):
    assert f"{contents.PACKAGES}/openpyxl/__init__.py" in foundation.files
    # The app's pack has bytecode for any library that it imported from source.
    assert not [path for path in compiled_app if "/openpyxl/" in path]


def test_a_folder_with_other_files_is_left_alone(registry, tmp_path, capsys):
    (tmp_path / "blog").mkdir()
    (tmp_path / "blog/index.html").write_text("Mine")
    assert run(["site", str(tmp_path / "blog")]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert run(["site", str(tmp_path / "blog/index.html")]) == 1
    assert "index.html" in capsys.readouterr().err
    assert (tmp_path / "blog/index.html").read_text() == "Mine"
    assert registry.asked == []


def test_building_again_drops_the_old_release_and_keeps_what_was_added(tmp_path):
    build.write({"worker.js": b"old", "code/old/a.js": b"", "pieces/old.bin": b""}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"cards.example.org")
    build.write({"worker.js": b"new", "code/new/a.js": b""}, tmp_path)
    assert contents.files_under(tmp_path) == {
        ".scorekeeper-site": b"",
        "CNAME": b"cards.example.org",
        "code/new/a.js": b"",
        "worker.js": b"new",
    }
    assert not (tmp_path / "code/old").exists()


def test_building_again_leaves_an_unchanged_file_its_date(tmp_path):
    build.write({"pyodide/a/pyodide.js": b"same"}, tmp_path)
    os.utime(tmp_path / "pyodide/a/pyodide.js", (0, 0))
    build.write({"pyodide/a/pyodide.js": b"same"}, tmp_path)
    assert (tmp_path / "pyodide/a/pyodide.js").stat().st_mtime == 0


def test_an_installed_wheel_builds_the_same_site_into_its_data_folder(installs, site, tmp_path):
    command = [installs / "wheel/bin/scorekeeper", "site", "--data-dir", tmp_path]
    # With the downloads, but with nothing that was compiled.
    compiled = shutil.ignore_patterns("packs-*", "tmp*")
    cache = shutil.copytree(downloads.cache_folder(), tmp_path / "cache", ignore=compiled)
    environment = os.environ | {"SCOREKEEPER_CACHE_DIR": str(cache)}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    built = contents.files_under(tmp_path / "phone")
    assert [path for path, _ in built.items() ^ site.items()] == [".scorekeeper-site"]


def test_the_app_goes_without_its_server_and_with_its_catalogues_compiled():
    paths = {path.removeprefix(f"{contents.PACKAGES}/scorekeeper/") for path in contents.app()}
    assert {"wording/catalogues/de.mo", "templates/phone/file.html", "web/app.py"} <= paths
    assert not [path for path in paths if path.startswith(("server/", "cli/", "phone/site/"))]


def test_dropping_docstrings_keeps_what_code_does():
    source = b'''"""About."""
from __future__ import annotations
class Empty:
    """Words."""
def text():  # A remark.
    """More words."""
    return """# kept"""
'''
    tree, names = ast.parse(source), {}
    drop_docstrings(tree)
    exec(ast.unparse(tree), names)
    assert names["text"]() == "# kept"
    assert not re.search(r"About|[wW]ords|remark", ast.unparse(tree))
