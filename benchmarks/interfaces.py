"""Every command through the command line, Python and HTTP, on inputs of two sizes."""

import argparse
import csv
import random
import subprocess
import urllib.request
from itertools import count, islice
from statistics import median
from urllib.parse import urlencode

import clew
from benchmarks.clients import served
from benchmarks.common import data_file, print_table, seconds_of
from benchmarks.stores import clew_command, temporary_home
from benchmarks.wiki_generator import title, word, write_wiki
from clew.api.database import start_database
from clew.loaders.wiki.loader import WikiLoader
from clew.reading import Reading

WARM_CALLS = 3
CLASSIFYING = ("classify", "evaluate", "cluster", "map", "meta-paths")
METHODS = {"ontology search": "search_ontology", "meta-paths": "meta_paths"}


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def write_documents(folder, documents):
    """Real prose: the first 12,000 characters of articles on bands and comics."""
    loader = WikiLoader([data_file("wikipedia/bands-and-comics-multistream.xml.bz2")])
    (scratch := folder / "scratch").mkdir()
    texts = (record.properties.get("text", "") for record in loader.read(Reading(scratch)))
    rows = [[text[:12_000]] for text in texts if len(text) > 12_000]
    return write_csv(folder / "text.csv", ["text"], random.Random(0).sample(rows, documents))


def write_ontology(path, classes):
    rng = random.Random(0)
    lines = ["@prefix : <urn:made:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."]
    for n in range(1, classes):
        about = " ".join(word(rng.randrange(classes)) for _ in range(12))
        lines += [
            f':C{n} rdfs:label "{title(n)}" ; rdfs:comment "{about}" ;',
            f"  rdfs:subClassOf :C{n // 6} .",
            f':p{n} rdfs:label "has {word(n + classes)}" ; rdfs:domain :C{n} ;',
            f"  rdfs:range :C{rng.randrange(classes)} .",
        ]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_network(folder, papers):
    rng = random.Random(0)
    folder.mkdir()

    def leaning(paper, pool):
        number = rng.randrange(pool)
        return number - number % 5 + paper % 5 if rng.random() < 0.5 else number

    def text(paper):
        return " ".join(word(leaning(paper, 3_000)) for _ in range(20))

    vertices = [(f"p{n}", "paper", text(n), f"c{n % 5}" * (n % 3 > 0)) for n in range(papers)]
    vertices += [(f"a{n}", "author", "", "") for n in range(papers // 2)]
    write_csv(folder / "vertices.csv", ["id", "type", "text", "label"], vertices)
    edges = {(f"p{n}", f"a{leaning(n, papers // 2)}") for n in range(papers) for _ in range(4)}
    write_csv(folder / "edges.csv", ["source", "target"], sorted(edges))
    return folder


def questions(terms):
    """Each row's command, source, arguments for the nth call, and their names in HTTP."""

    def articles(n):
        return [title(3 * n), title(3 * n + 500)]

    def frequent(n):
        return terms[2 * n : 2 * n + 2]

    count_links = "MATCH (:Article)-[r:LINKS_TO]->() WHERE r.rank = %d RETURN count(r)"
    return [
        ("find", "wiki", lambda n: [title(n)[:5]], ["text"]),
        ("chains", "wiki", articles, ["topic"] * 2),
        ("chains", "text", frequent, ["topic"] * 2),
        ("chains", "rdf", lambda n: [title(n + 40), title(n + 7)], ["topic"] * 2),
        ("chains", "network", lambda n: [f"p{n}", f"p{n + 50}"], ["topic"] * 2),
        ("ask", "wiki", lambda n: [f"What is {word(n)} in {title(3 * n)}?"], ["question"]),
        ("ask", "text", lambda n: ["Where did {} meet {}?".format(*frequent(n))], ["question"]),
        ("ask", "network", lambda n: [f"What does p{n} cite?"], ["question"]),
        ("related", "wiki", lambda n: [title(n)], ["topic"]),
        ("relatedness", "wiki", articles, ["a", "b"]),
        ("between", "text", frequent, ["a", "b"]),
        ("discover", "text", lambda n: frequent(n)[:1], ["topic"]),
        ("profiles", "text", frequent, ["topic"] * 2),
        ("suggestions", "text", lambda n: [], []),
        ("ontology search", "rdf", lambda n: [f"{title(n + 9)} {word(n)}"], ["text"]),
        *((name, None, lambda n: ["network"], ["source"]) for name in CLASSIFYING),
        ("cypher", None, lambda n: [count_links % n], ["query"]),
        ("sources", None, lambda n: [], []),
    ]


def measure(home, scale):
    folder = home.parent

    def command(*arguments):
        # In the scratch folder, because `map` saves its picture where it runs.
        line = clew_command(home, *arguments)
        done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    inputs = {
        "wiki": write_wiki(folder / "wiki.xml", 2_000 * scale, seed=7),
        "rdf": write_ontology(folder / "rdf.ttl", 500 * scale),
        "network": write_network(folder / "network", 1_000 * scale),
        "text": write_documents(folder, 30 * scale),
    }
    start_database(home)
    rows = []
    with clew.open(home, private=True) as graph:
        for kind, path in inputs.items():
            first, again = (seconds_of(command, "load", kind, path) for _ in range(2))
            python = seconds_of(getattr(graph, f"load_{kind}"), path)
            rows.append([f"`load {kind}`", first, again, None, python, None, None])
        query = "MATCH (t:Term) RETURN t.key ORDER BY COUNT { (t)<--() } DESC SKIP 20 LIMIT 200"
        terms = [key for (key,) in graph.cypher(query).rows]
    with clew.open(home, private=True) as graph, served(home) as port:
        for name, source, arguments, names in questions(terms):
            method = getattr(graph, METHODS.get(name, name))
            chosen = [("source", source)] if source else []

            def by_command(given, name=name, source=source):
                command(*name.split(), *given, *(["--source", source] if source else []))

            def by_python(given, method=method, source=source):
                method(*given, **({"sources": source} if source else {}))

            def by_http(given, name=name, names=names, chosen=chosen):
                values = urlencode([*zip(names, given, strict=True), *chosen])
                route = f"http://127.0.0.1:{port}/api/{name.replace(' ', '/')}?{values}"
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(route).read()

            numbers, cells = count(), []
            for ask in (by_command, by_python, by_http):
                calls = 1 + (1 if name in CLASSIFYING else WARM_CALLS)
                times = [seconds_of(ask, arguments(n)) for n in islice(numbers, calls)]
                cells += [times[0], median(times[1:])]
            rows.append([f"`{name}`" + (f", {source}" if source else ""), *cells])
    for arguments in (("export", "rdf", "rdf"), ("align",), ("refresh",)):
        times = [seconds_of(command, *arguments) for _ in range(2)]
        rows.append([f"`{' '.join(arguments[:2])}`", *times, *[None] * 4])
    rows.append(["`drop`, wiki", seconds_of(command, "drop", "wiki", "--yes"), *[None] * 5])
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scales", nargs="*", type=int, default=[1, 10])
    measured = []
    for scale in parser.parse_args().scales:
        with temporary_home() as home:
            measured.append(measure(home, scale))

    def cell(times):
        return " / ".join(f"{t:.{1 if t >= 1 else 2 if t >= 0.1 else 3}f}" for t in times if t)

    columns = [
        f"{way}, {turn}" for way in ("Command", "Python", "HTTP") for turn in ("cold", "warm")
    ]
    rows = [list(zip(*sizes, strict=True)) for sizes in zip(*measured, strict=True)]
    print_table(["Seconds", *columns], [[row[0][0], *map(cell, row[1:])] for row in rows])


if __name__ == "__main__":
    main()
