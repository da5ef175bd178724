"""`clew serve` and `clew mcp`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from clew.cli.common import Debug, Home, opened
from clew.errors import missing_extra

if TYPE_CHECKING:
    from clew.webapp.server import WebServer

DEFAULT_PORT = 8000
LOOPBACK = "127.0.0.1"


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = LOOPBACK,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Refuse uploads and every other change.")
    ] = False,
    cypher: Annotated[
        bool | None,
        typer.Option(
            "--cypher/--no-cypher",
            help="Let visitors read the whole database with Cypher. Default: yes, unless the "
            "server has a token or is read-only, and the database holds other data.",
        ),
    ] = None,
    home: Home = None,
    debug: Debug = False,
) -> None:
    """Serve the web app and the JSON API. The token is CLEW_TOKEN, or else made and printed.

    Example: clew serve --port 8080
    """
    with opened(home, debug=debug) as graph:
        # It imports Flask, which no command but this and `demo` needs.
        from clew.webapp.server import WebServer, listen

        with listen(host, port) as listener:
            run_server(WebServer(graph, listener, read_only=read_only, cypher=cypher))


def run_server(server: "WebServer") -> None:
    print(f"The web app is at {server.shown_url} (Ctrl+C stops it)", flush=True)
    if server.token and server.shown_url == server.url:
        print("It asks for the token in CLEW_TOKEN.", flush=True)
    server.run()


def mcp(home: Home = None, debug: Debug = False) -> None:
    """Let an agent ask questions, over the Model Context Protocol on standard input and output.

    Example: clew mcp --home investigation
    """
    with opened(home, debug=debug) as graph:
        if find_spec("mcp") is None:
            raise missing_extra("This command", "mcp", "mcp")
        from clew.cli.mcp_tools import server_for

        server_for(graph).run("stdio")
