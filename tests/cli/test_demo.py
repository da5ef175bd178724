"""`clew demo` and `clew serve`, as processes whose output is a pipe."""

import os
import re
import shlex
import socket
import subprocess

import pytest

from clew.api import demo
from clew.api.database import stop_database
from clew.folders import demo_folder
from tests.cli.serving import get, serving


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture
def demo_home(tmp_path):
    home = tmp_path / "the demo"
    yield home
    stop_database(home)


def test_the_demo_prints_a_chain_and_serves(demo_home, taken_port, server_environment, run):
    with serving("demo", "--no-browser", "--home", demo_home, "--port", taken_port) as (text, port):
        assert re.search(r"1\. Silk – .+ – Alan Turing", text)
        assert port != taken_port
        assert "Coffee – French Revolution" in get(port, "/")[1]
        assert get(port, "/", Host="other.example")[0] == 403
    if os.name != "nt":
        pasted = shlex.split(text.partition("Ask for more:\n")[2].splitlines()[0])
        assert "1. Mount Tambora – " in subprocess.check_output(pasted, encoding="utf-8")
    assert run("MATCH (n) RETURN count(n)") == [(0,)]


def test_the_demo_keeps_out_of_the_users_home():
    with demo.open_demo() as graph:
        assert graph.home == demo_folder().resolve()


def test_serve_explains_a_taken_port_and_a_weak_token(cli, taken_port, monkeypatch):
    assert f"Port {taken_port} is in use" in cli("serve", "--port", taken_port, status=2).stderr
    monkeypatch.setenv("CLEW_TOKEN", "short")
    assert "16 or more" in cli("serve", "--port", 0, status=2).stderr
