import pytest

from tests.support.articles import Article
from tests.support.messages_server import KEY


@pytest.fixture(scope="session")
def written(tmp_path_factory) -> Article:
    """To read, never to change."""
    return Article(tmp_path_factory.mktemp("written")).run_until("publish.deliverable")


@pytest.fixture
def article(written, tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    return written.copy(tmp_path)
