"""A reader's terminal. bash is real, but `clew` runs in this process, which saves a second a call.

What differs from a reader's:

- The database is the test's, whatever the home. So is `bolt://localhost:7687` or
  `neo4j://localhost:7687`, with the password `your-password`.
- `clew serve` returns once it listens, as if it had a terminal of its own. Port 8000 is a free one.
- `clew demo` empties that database first, as if it had one of its own, and serves nothing.
- `pip install` only checks that the `test` extra has what it names.
- Progress is not shown, as it leaves no trace on a terminal.
"""

import io
import json
import os
import re
import shlex
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import tomllib
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from packaging.requirements import Requirement
from typer.testing import CliRunner

import clew
from clew.cli.app import app
from clew.cli.terminal import TerminalReporter, print_table
from clew.progress import Reporter
from tests.cli.serving import serving
from tests.conftest import empty_database
from tests.docs.examples import ROOT

EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
    "optional-dependencies"
]


class Terminal:
    def __init__(self, driver, address, home, folder):
        self._driver = driver
        self._variables = {"__name__": "__main__"}
        self._stack, self._web_server = ExitStack(), ExitStack()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._stand_ins = {
            "bolt://localhost:7687": address.uri,
            "neo4j://localhost:7687": address.uri,
            "your-password": address.password,
            "127.0.0.1:8000": f"127.0.0.1:{self._port}",
            "/home/you/examples": str(folder),
            "/home/you/clew-home": str(home),
        }
        self._folder, self._home = folder, home

    def __enter__(self):
        enter = self._stack.enter_context
        self._scratch = Path(enter(tempfile.TemporaryDirectory()))
        self._install_programs(enter(_answering(self._answer)))
        path = [str(self._scratch), str(Path(sys.executable).parent), os.environ["PATH"]]
        settings = {"PATH": os.pathsep.join(path), "CLEW_HOME": str(self._home)}
        enter(patch.dict(os.environ, settings, no_proxy="127.0.0.1", PYTHONUTF8="1"))
        enter(chdir(self._folder))
        enter(patch.multiple(TerminalReporter, stage=Reporter.stage, skipped=lambda *_: None))
        enter(patch("clew.cli.demo.open_demo", clew.open))
        enter(self._web_server)
        # Playwright may hold this thread's event loop.
        self._python_thread = enter(ThreadPoolExecutor(1))
        return self

    def __exit__(self, *_):
        with self._stack:
            for value in self._variables.values():
                if isinstance(value, clew.Graph):
                    value.close()

    def run(self, language, code):
        """Whether it failed, and its output."""
        for written, real in self._stand_ins.items():
            code = code.replace(written, real)
        run = {"sh": self._run_sh, "python": self._run_python, "cypher": self._run_cypher}[language]
        has_failed, output = run(code)
        for written, real in self._stand_ins.items():
            output = output.replace(real, written)
        return has_failed, output

    def _run_sh(self, code):
        state = self._scratch / "environment"
        # What follows `clew serve &` must not start before the server listens.
        code = re.sub(r"^(clew serve.*?) &( +#.*)?$", r"\1", code, flags=re.MULTILINE)
        script = f"set -aeo pipefail\ntrap 'env -0 > {state}' EXIT\n{code}"
        # A pipe would stay open for as long as a background job runs.
        with tempfile.TemporaryFile("a+", encoding="utf-8") as output:
            bash = subprocess.Popen(
                ["bash", "-c", script],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            if re.search(r" &( +#.*)?$", code, re.MULTILINE):
                self._stack.callback(_end_jobs, bash.pid)
            has_failed = bash.wait() != 0
            output.seek(0)
            printed = output.read()
        os.environ.clear()
        os.environ.update(entry.split("=", 1) for entry in state.read_text().split("\0")[:-1])
        os.chdir(os.environ["PWD"])
        return has_failed, printed

    def _run_python(self, code):
        with redirect_stdout(io.StringIO()) as output:
            error = self._python_thread.submit(exec, code, self._variables).exception()
        message = traceback.format_exception_only(error) if error else []
        return bool(error), "".join([output.getvalue(), *message])

    def _run_cypher(self, code):
        with redirect_stdout(io.StringIO()) as output, self._driver.session() as session:
            for statement in filter(str.strip, code.split(";\n")):
                result = session.run(statement)
                columns, rows = result.keys(), [list(row.values()) for row in result.data()]
                if columns and not rows:
                    return True, "No rows."
                if columns:
                    print_table(columns, rows)
        return False, output.getvalue()

    def _install_programs(self, port):
        for name in ("clew", "pip"):
            forward = [sys.executable, "-IS", "-Xutf8", str(Path(__file__).with_name("forward.py"))]
            program = self._scratch / name
            program.write_text(f'#!/bin/sh\nexec {shlex.join(forward)} {port} {name} "$@"\n')
            program.chmod(0o700)

    def _answer(self, request):
        program, *words = request["words"]
        if program == "pip":
            lacking = [word for word in words[1:] if not _is_installed_for_tests(word)]
            return _reply(len(lacking), "".join(f"The tests lack {name}.\n" for name in lacking))
        if words[:1] == ["mcp"]:
            # It needs a process, and its client passes on none of the test's settings.
            command = [sys.executable, "-m", "clew", *words]
            return {"command": command, "environment": os.environ | request["environment"]}
        with patch.dict(os.environ, request["environment"], clear=True), chdir(request["folder"]):
            if words[:1] == ["serve"] and "--help" not in words:
                return self._serve(words)
            if words[:1] == ["demo"] and "--help" not in words:
                empty_database(self._driver)
                words.append("--no-serve")
            result = CliRunner().invoke(app, words, request["input"], prog_name="clew")
        return _reply(result.exit_code, result.stdout, result.stderr, result.output)

    def _serve(self, words):
        self._web_server.close()
        printed, _ = self._web_server.enter_context(serving(*words, "--port", self._port))
        return _reply(0, printed)


def _reply(status, output, errors="", both=None):
    return {"status": status, "output": output, "errors": errors, "both": both or output}


def _is_installed_for_tests(word):
    if word.startswith("."):
        return set(re.findall(r"\w+", word)) <= EXTRAS.keys()
    named = {Requirement(line).name for extra in EXTRAS.values() for line in extra}
    return word.startswith("-") or Requirement(word).name in named


def _end_jobs(group):
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGTERM)


@contextmanager
def _answering(answer):
    """The port at which `forward.py` gets its answers, one at a time."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(json.dumps(answer(json.loads(self.rfile.readline()))).encode())

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
