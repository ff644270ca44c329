import pytest

from tests.conftest import Server
from tests.server.raw import Api
from tests.toy_games import TOY


@pytest.fixture
def start_node(postgres_url):
    """Start one more server on the test's database, and connect to it."""
    nodes = []

    def start(*games, **settings):
        nodes.append(Api(Server(postgres_url, [TOY, *games], **settings)))
        return nodes[-1]

    yield start
    for node in nodes:
        node.channel.close()
        node.server.stop()
