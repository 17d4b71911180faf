"""What some tests need from outside Python. `make test` leaves those out."""

import os

import pytest

# A test that uses one of these fixtures, even through another, is marked `slow`.
FIXTURES = {
    "browser", "driver", "new_phone",  # a browser
    "foundation", "installs",  # a download
    "postgres_url", "caddy", "systemd_analyze",  # another program
}  # fmt: skip


def is_slow(test):
    parameters = getattr(getattr(test, "callspec", None), "params", {})
    return parameters.get("config") == "postgres" or not FIXTURES.isdisjoint(test.fixturenames)


def lacking(reason):
    """Skip the test, or fail it in CI, which must have every browser and database."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
