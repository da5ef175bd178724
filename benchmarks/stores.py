"""A home for benchmarks, kept between runs so that each data set is loaded once."""

import os
import tempfile
from pathlib import Path

import clew
from benchmarks.common import data_file


def open_home(apart=""):
    """`apart` names a further home, for sources that must not meet the others."""
    home = os.environ.get("CLEW_BENCH_HOME") or Path(tempfile.gettempdir()) / "clew-benchmarks"
    return clew.open(Path(home, apart), private=True)


def open_with_wiki(name="schools"):
    graph = open_home()
    if not any(s.name == name and s.state == "ready" for s in graph.sources().sources):
        graph.load_wiki(data_file(f"wikipedia/{name}-multistream.xml.bz2"))
    return graph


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
