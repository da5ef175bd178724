import pytest

from tests.conftest import empty_database
from tests.movies import create_movies
from tests.servers import NewestServer


@pytest.fixture
def movies(graph, run):
    create_movies(run)
    graph.attach(name="movies")
    return graph


@pytest.fixture(scope="package")
def newest_server(tmp_path_factory):
    server = NewestServer(tmp_path_factory.mktemp("newest"))
    server.start()
    with server.driver() as driver:
        yield server, driver
    server.stop()


@pytest.fixture
def newest(newest_server):
    """The server and a driver, with an empty database."""
    server, driver = newest_server
    if not server.is_as_installed:
        server.stop()
        server.start()
    empty_database(driver)
    return newest_server
