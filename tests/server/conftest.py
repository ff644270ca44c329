import pytest

from tests.server.raw import Api


@pytest.fixture
def start_api(start_server):
    """Start a server with these extra games and settings, and connect to it."""
    apis = []

    def start(*games, **settings):
        settings = {"heartbeat_seconds": 3600} | settings  # Tests count a stream's messages.
        apis.append(Api(start_server(*games, **settings)))
        return apis[-1]

    yield start
    for api in apis:
        api.channel.close()


@pytest.fixture
def api(start_api):
    return start_api()
