from contextlib import ExitStack
from datetime import date

import pytest

from litmake.records.engine import Runtime
from litmake.services.services import Services
from litmake.store.runlog import RunLog
from litmake.store.shelves import Store
from tests.services.invented import WORKS
from tests.support.services_server import ServicesServer


@pytest.fixture
def server():
    with ServicesServer(WORKS) as running:
        yield running


@pytest.fixture
def connect(tmp_path):
    """Opens the services as a new job of one run would."""
    with ExitStack() as stack:

        def opened(services, as_of=date(2026, 1, 1), wire=None, run="run", job="", **settings):
            runtime = Runtime(services=services, retry_wait_seconds=0, **settings)
            store = Store(tmp_path / run / "store")
            log = RunLog(tmp_path / run / "log.ndjson", job=job)
            return stack.enter_context(Services(runtime, store, log, as_of, wire))

        yield opened


@pytest.fixture
def services(server, connect):
    return connect(server.services_with_searxng, email="ada@lab.test")
