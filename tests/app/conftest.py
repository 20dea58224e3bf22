import gc

import pytest


@pytest.fixture(autouse=True, scope="package")
def fewer_collections():
    """At the usual thresholds, a fifth of a screen test's time goes on collecting garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, *usual[1:])
    yield
    gc.set_threshold(*usual)
