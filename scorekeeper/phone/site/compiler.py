"""Makes the phone's bytecode. `node.py` runs this inside the phone's own Python, with a job's name.

Each job returns files by path. Bytecode takes the place of its source, unless it says otherwise.
"""

import ast
import importlib
import marshal
import re
import sys
import warnings
from importlib.util import MAGIC_NUMBER
from pathlib import Path

Files = dict[str, bytes]

# With all that they import in turn, these are shipped as bytecode. The rest stays source, which is
# smaller. It is a list, and not what the app imports, so that a new app changes no other pack.
_ALWAYS_IMPORTED = """
    alembic.command alembic.config alembic.op babel.dates babel.lists babel.numbers csv difflib
    encodings.idna encodings.unicode_escape encodings.utf_8_sig flask flask_sqlalchemy http.cookies
    msgspec.json msgspec.inspect platformdirs rcssmin rjsmin segno.helpers
    sqlalchemy.dialects.sqlite sqlite3 werkzeug.middleware.dispatcher werkzeug.test zoneinfo
"""
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
# Pyodide reads its own docstrings as it starts.
_NEEDS_DOCSTRINGS = re.compile(r"/_?pyodide/")
_APP = Path("/packages/scorekeeper")


def libraries() -> Files:
    """Returns the standard library and the wheels, without their comments and docstrings."""
    for name in _ALWAYS_IMPORTED.split():
        importlib.import_module(name)
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    imported = {spec.origin for spec in specs if spec}
    standard = Path("/lib/python{}.{}".format(*sys.version_info))
    files = {}
    for path, content in (_files_under(standard) | _files_under(_APP.parent)).items():
        if not path.endswith(".py"):
            files[path] = content
            continue
        tree = _parsed(content)
        if not _NEEDS_DOCSTRINGS.search(path):
            drop_docstrings(tree)
        if path in imported:
            files[f"{path}c"] = _bytecode(tree, path)
        else:
            files[path] = ast.unparse(tree).encode()
    return files


def app() -> Files:
    """Returns the app with its templates compiled, having played a little to try it out.

    Any library module that it imported from source gets bytecode too, beside that source.
    """
    for file in list(_APP.rglob("*.py")):
        # Alembic looks for its scripts by their ending.
        if "migrations" not in file.parts:
            file.with_suffix(".pyc").write_bytes(_bytecode(_parsed(file.read_bytes()), str(file)))
            file.unlink()
    importlib.invalidate_caches()
    sys.dont_write_bytecode = False
    importlib.import_module("scorekeeper.phone.adapter.warm_up").warm_up()
    caches = [*Path("/lib").rglob("__pycache__"), *_APP.parent.rglob("__pycache__")]
    return {path: data for one in [_APP, *caches] for path, data in _files_under(one).items()}


def drop_docstrings(tree: ast.AST) -> None:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            # Not none at all: SQLAlchemy adds to its docstrings as it is imported.
            node.body[0].value.value = "-"  # type: ignore[attr-defined]
        pending += [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt)]


def _parsed(source: bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _bytecode(tree: ast.Module, path: str) -> bytes:
    # The rest of the header describes a source file, and there will be none.
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(tree, path, "exec", dont_inherit=True))


def _files_under(folder: Path) -> Files:
    return {str(file): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
