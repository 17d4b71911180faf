"""Saves the work that would otherwise be repeated for each of the tests' many apps."""

import functools

from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import Engine
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def compile_templates_once(patch):
    create, cache = Flask.create_jinja_environment, _CompiledTemplates()

    def create_with_cache(app):
        environment = create(app)
        environment.bytecode_cache = cache
        return environment

    patch.setattr(Flask, "create_jinja_environment", create_with_cache)


def compile_routes_when_used(patch):
    """Werkzeug compiles two functions for `url_for` as each route is added. A test needs few."""
    compile_builder = Rule._compile_builder

    def compile_later(rule, *options):
        builder = functools.cache(lambda: compile_builder(rule, *options))
        return lambda *arguments, **values: builder()(*arguments, **values)

    patch.setattr(Rule, "_compile_builder", compile_later)


def compile_queries_once(patch):
    """SQLAlchemy caches compiled queries for each engine, by a key that includes its dialect."""
    cache, dialect = LRUCache(2000), SQLiteDialect_pysqlite
    shared = property(lambda _: cache, lambda *_: None)
    patch.setattr(Engine, "_compiled_cache", shared, raising=False)
    patch.setattr(dialect, "__eq__", lambda _, other: isinstance(other, dialect))
    patch.setattr(dialect, "__hash__", lambda _: 0)
