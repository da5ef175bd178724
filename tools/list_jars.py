"""Regenerate the list of Neo4j's jars: `python -m tools.list_jars`.

Run it after changing `VERSION` in clew/cypher/server/jars.py. Walking the POMs is slow and checks
nothing, so it is done here once and users get the result with a SHA-256 sum for each jar.

With `--tested VERSION` it lists the later release that the tests also run on.
"""

import argparse
import hashlib
from collections.abc import Container
from pathlib import Path

import jgo
from jgo.constants import MAVEN_CENTRAL_URL

from clew.cypher.server import maven
from clew.cypher.server.jars import LISTING, VERSION

TESTED_LISTING = Path(__file__).parents[1] / "tests" / "newest-jars.txt"


def describe(path: str, content: bytes, published_sum: bytes) -> str:
    """One line of the list, for a jar that matches the sum published beside it."""
    if hashlib.sha1(content).hexdigest() != published_sum.split()[0].decode().lower():
        raise SystemExit(f"{path} does not match its published SHA-1 sum.")
    return f"{hashlib.sha256(content).hexdigest()} {len(content)} {path}\n"


def write_listing(version: str, listing: Path, left_out: Container[str] = ()) -> None:
    paths = sorted(
        {
            f"{jar.groupId.replace('.', '/')}/{jar.artifactId}/{jar.version}/{jar.filename}"
            for jar in jgo.resolve(f"org.neo4j:neo4j:{version}")
            if jar.filename.endswith(".jar") and jar.artifactId not in left_out
        }
    )
    if len({path.rpartition("/")[2] for path in paths}) < len(paths):
        raise SystemExit("Two jars have the same file name, so they cannot share a folder.")
    files: dict[str, bytes] = {}
    maven.download(MAVEN_CENTRAL_URL, [*paths, *(f"{p}.sha1" for p in paths)], files.__setitem__)
    lines = (describe(path, files[path], files[f"{path}.sha1"]) for path in paths)
    listing.write_text("".join(lines), encoding="ascii", newline="\n")
    print(f"Wrote {len(paths)} jars to {listing}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tested", metavar="VERSION")
    if tested := parser.parse_args().tested:
        # Only the bulk importer needs it, which the tests of that release do not run.
        write_listing(tested, TESTED_LISTING, left_out=["parquet-floor"])
    else:
        write_listing(VERSION, LISTING)
