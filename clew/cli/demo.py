"""`clew demo`."""

import os
import shutil
import sys
import threading
import webbrowser
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from clew.api.demo import Questions, example_questions, load_samples, open_demo
from clew.api.graph import Graph
from clew.cli.common import SHARED, Debug, reported
from clew.cli.serve import DEFAULT_PORT, LOOPBACK, run_server
from clew.cli.terminal import say, shell_line, warn
from clew.cli.text import print_result
from clew.errors import InputError


def demo(
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    no_serve: Annotated[
        bool, typer.Option("--no-serve", help="Print a chain and end, with no web app.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is taken, a free one is used.")
    ] = DEFAULT_PORT,
    home: Annotated[
        Path | None, typer.Option("--home", help="Default: a folder of the demo's own.")
    ] = None,
    debug: Debug = False,
) -> None:
    """Load a small sample, print a chain and open the web app. Your own data are not touched.

    Example: clew demo
    """
    with reported(debug=debug):
        questions = example_questions()
        topics = questions["chains"][0]
        with open_demo(home or SHARED.home) as graph:
            loads = load_samples(graph)
            wiki = next(loads)
            say(f"How are {' and '.join(topics)} connected?")
            say()
            print_result(graph.chains(*topics, k=1, sources=wiki.source.name))
            sys.stdout.flush()
            for report in chain([wiki], loads):
                say((report.source.name, "bold"), f": {report.source.contents}")
            say()
            _print_next_steps(graph.home, questions)
            if not no_serve:
                _serve(graph, port, questions, browse=not no_browser)


def _print_next_steps(home: Path, questions: Questions) -> None:
    # Not `say`, which would wrap a command that has to be pasted in one piece.
    print("Ask for more:")
    first, second, *_ = questions["chains"]
    asked = ["ask", *questions["ask"][0]]
    for words in (["chains", *second], asked, ["related", first[0]], ["find", "revolution"]):
        print(f"  {_command([*words, '--home', str(home)])}")
    if os.environ.get("NEO4J_URI") and os.name == "nt":
        print("Unset NEO4J_URI first, or these commands ask that server instead.")
    print(f"Load a wiki of your own:\n  {shell_line([*_program(), 'load', 'wiki', 'DUMP'])}\n")
    sys.stdout.flush()


def _command(words: Sequence[str]) -> str:
    needs_unset = os.environ.get("NEO4J_URI") and os.name != "nt"
    return shell_line([*(["env", "-u", "NEO4J_URI"] if needs_unset else []), *_program(), *words])


def _program() -> list[str]:
    """A virtual environment that is not activated has no `clew` on PATH."""
    return ["clew"] if shutil.which("clew") else [sys.executable, "-m", "clew"]


def _serve(graph: Graph, port: int, questions: Questions, browse: bool) -> None:
    # It imports Flask, which no command but this and `serve` needs.
    from clew.webapp.server import WebServer, listen

    try:
        listener = listen(LOOPBACK, port)
    except InputError:
        warn(f"Port {port} is not free, so the demo uses another.")
        listener = listen(LOOPBACK, 0)
    with listener:
        server = WebServer(graph, listener, examples=questions)
        if browse and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(server.entry_url,), daemon=True).start()
        run_server(server)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))
