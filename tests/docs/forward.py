"""The `clew` and `pip` of an example. It hands its arguments to the test's own process."""

import json
import os
import signal
import socket
import sys

port, *words = sys.argv[1:]
request = {
    "words": words,
    "input": sys.stdin.read() if "-" in words else "",
    "environment": dict(os.environ),
    "folder": os.path.realpath("."),
}
with socket.create_connection(("127.0.0.1", int(port))) as connection:
    connection.sendall(json.dumps(request).encode() + b"\n")
    reply = json.load(connection.makefile("rb"))
if "command" in reply:
    os.execve(reply["command"][0], reply["command"], reply["environment"])
# `head` may stop reading, which is no failure.
signal.signal(signal.SIGPIPE, lambda *_: os._exit(reply["status"]))
if os.path.sameopenfile(1, 2):
    sys.stdout.write(reply["both"])
else:
    sys.stderr.write(reply["errors"])
    sys.stdout.write(reply["output"])
sys.exit(reply["status"])
