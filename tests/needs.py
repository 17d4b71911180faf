import os

import pytest


def lacking(reason):
    """A developer's machine may lack a browser or a database server. CI may not."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
