"""Homes for benchmarks: one that is kept, so that each data set is loaded once, and new ones."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import neo4j

import clew
from benchmarks.common import data_file
from clew.cypher.server import PrivateServer


def open_home(apart=""):
    """`apart` names a further home, for sources that must not meet the others."""
    home = os.environ.get("CLEW_BENCH_HOME") or Path(tempfile.gettempdir()) / "clew-benchmarks"
    return clew.open(Path(home, apart), private=True)


def open_with_wiki(name="schools"):
    graph = open_home()
    if not any(s.name == name and s.state == "ready" for s in graph.sources().sources):
        graph.load_wiki(data_file(f"wikipedia/{name}-multistream.xml.bz2"))
    return graph


@contextmanager
def temporary_home():
    """In an empty folder, which also has room for inputs. Its server is stopped at the end."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        try:
            yield home
        finally:
            PrivateServer(home).stop()


@contextmanager
def temporary_graph():
    with temporary_home() as home, clew.open(home, private=True) as graph:
        yield graph


def clew_command(home, *arguments):
    return [sys.executable, "-m", "clew", "--home", str(home), *map(str, arguments)]


def open_driver(address, **options):
    auth = address.username, address.password
    return neo4j.GraphDatabase.driver(address.uri, auth=auth, **options)


def link_matrix(graph, source="schools"):
    """Titles and links read by plain Cypher, for peers that share no code with clew."""
    from scipy import sparse

    rows = graph.cypher(
        "MATCH (a:Article {source: $source}) "
        "RETURN a.name, [(a)-[r:LINKS_TO]->(b) | [b.name, r.rank]] ORDER BY a.name",
        {"source": source},
        max_rows=10_000_000,
    ).rows
    titles = [title for title, _ in rows]
    numbers = {title: number for number, title in enumerate(titles)}
    tails, heads, ranks = zip(
        *((numbers[a], numbers[b], rank) for a, links in rows for b, rank in links), strict=True
    )
    matrix = sparse.csr_matrix((ranks, (tails, heads)), (len(titles), len(titles)), dtype=float)
    return titles, matrix
