"""How much memory the private server gets, and what it is told in neo4j.conf."""

import hashlib
import math
import os
import secrets
from collections.abc import Mapping
from pathlib import Path

import psutil

from clew.cypher.server.files import read_numbers
from clew.errors import InputError

HOST = "127.0.0.1"
MB = 1 << 20
LEAST_HEAP_MB = 256
_HASH_ROUNDS = 1024

FIXED = {
    "server.http.enabled": "false",
    "server.bolt.telemetry.enabled": "false",
    "dbms.usage_report.enabled": "false",
    # No query reads a file or reaches the network.
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    # Keep only the transaction logs that recovery needs.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.transaction.monitor.check.interval": "100ms",
    # The default makes every stop wait ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}


def configuration(port: int, extra: Mapping[str, str]) -> str:
    """The text of neo4j.conf."""
    settings = {
        **FIXED,
        "server.memory.pagecache.size": f"{max(memory_mb() // 32, 64)}m",
        "db.memory.transaction.max": f"{heap_mb() // 2}m",
        **extra,
        "server.bolt.listen_address": f"{HOST}:{port}",
        "server.bolt.advertised_address": f"{HOST}:{port}",
    }
    lines = [f"{name}={value}".replace("\\", "\\\\") for name, value in settings.items()]
    return "\n".join(["# clew rewrites this file at every start.", *lines, ""])


def initial_user(password: str) -> str:
    """The text of auth.ini, for which `neo4j-admin dbms set-initial-password` takes a second."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"neo4j:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n"


def check_variables() -> None:
    """Refuse a bad value before anything is fetched or started."""
    heap_mb()
    idle_seconds()


def heap_mb() -> int:
    """The most that the JVM's heap may grow to."""
    default = min(max(memory_mb() // 3, LEAST_HEAP_MB), 16 * 1024)
    return int(_number("CLEW_HEAP_MB", default, least=LEAST_HEAP_MB))


def idle_seconds() -> float:
    """How long the server runs without a client."""
    return _number("CLEW_IDLE_MINUTES", 30, least=0) * 60 or math.inf


def memory_mb(cgroups: Path = Path("/sys/fs/cgroup")) -> int:
    """The machine's memory, or a container's limit (cgroups 2 or 1) where that is lower."""
    limits = [
        *read_numbers(cgroups / "memory.max"),
        *read_numbers(cgroups / "memory" / "memory.limit_in_bytes"),
    ]
    return min([psutil.virtual_memory().total, *limits]) // MB


def _number(variable: str, default: float, least: float) -> float:
    text = os.environ.get(variable)
    try:
        number = float(text or default)
    except ValueError:
        number = math.nan
    if not least <= number < math.inf:
        raise InputError(f"{variable} must be a number, {least} or more, not {text!r}.")
    return number
