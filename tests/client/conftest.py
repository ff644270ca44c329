import pytest

from deckfold_client import Client
from tests.client.proxy import Proxy


@pytest.fixture
def client(server):
    with Client(server.address, name="ada") as client:
        yield client


@pytest.fixture
def proxy(server):
    proxy = Proxy(server.address)
    yield proxy
    proxy.close()
