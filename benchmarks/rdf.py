"""RDF through Neo4j and back: the W3C suites, real ontologies, and the speed of an import.

python -m benchmarks.rdf [suites] [ontologies] [import] [--triples 1000000]

The import needs `pip install rdflib-neo4j`.
"""

import argparse
import gzip
import io
import logging
import random
import tarfile
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pyoxigraph as ox
import rdflib

import clew
from benchmarks.common import data_file, print_table
from benchmarks.stores import open_driver
from clew.cypher.server import PrivateServer
from clew.errors import InputError

SUITES = ("rdf-turtle", "rdf-trig", "rdf-n-triples", "rdf-n-quads", "rdf-xml")
SUITE_BASE = "https://w3c.github.io/rdf-tests/rdf/rdf11/"
MANIFEST = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
ONTOLOGIES = [
    *(f"schemaorg/schemaorg-current-https.{s}.gz" for s in ("ttl", "rdf", "jsonld", "nt", "nq")),
    "dbpedia/dbpedia_2016-10.owl.gz",
    "pizza/pizza.owl",
    "ro/ro.owl.gz",
    "physh/physh.ttl.gz",
    "music/music.ttl.gz",
    "music/music_schema.ttl",
    "starwars/starwars.ttl",
    "starwars/starwars-schema.ttl",
]
STARWARS_PREFIXES = "".join(
    f"@prefix {prefix}: <{iri}> .\n"
    for prefix, iri in {
        "": "urn:sw:",
        "rdfs": rdflib.RDFS,
        "owl": rdflib.OWL,
        "xsd": rdflib.XSD,
    }.items()
).encode()


def canonical(quads):
    """Equal for isomorphic datasets and only for those. Lexical forms must match exactly."""
    dataset = ox.Dataset(quads)
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(map(str, dataset))


def round_trip(graph, files, **options):
    graph.load_rdf(files, name="trip", replace=True, **options)
    graph.export_rdf("trip", exported := io.BytesIO())
    return canonical(ox.parse(exported.getvalue(), ox.RdfFormat.TRIG))


class Case(NamedTuple):
    path: Path
    base: str
    expected: list | None
    """The suite's own result where it gives one; None if the file must be refused."""
    needs_base: bool


def cases_of(folder):
    base = f"{SUITE_BASE}{folder.name}/"
    manifest = rdflib.Graph().parse(folder / "manifest.ttl", publicID=base)
    for entry in manifest.items(next(manifest.objects(None, MANIFEST.entries))):
        action, result = (manifest.value(entry, p) for p in (MANIFEST.action, MANIFEST.result))
        path = folder / action.removeprefix(base)
        if "Negative" in manifest.value(entry, rdflib.RDF.type):
            yield Case(path, str(action), None, False)
            continue
        answer = folder / result.removeprefix(base) if result else path
        expected = list(ox.parse(path=answer, base_iri=str(action), rename_blank_nodes=True))
        yield Case(path, str(action), expected, "w3c.github.io" in str(expected))


def batches_of(cases):
    """Files share a load only if they share no triple, so that none hides another's loss."""
    batches = []
    for case in cases:
        triples = set(case.expected)
        for base, members, held in batches:
            if base is None and not case.needs_base and held.isdisjoint(triples):
                members.append(case)
                held |= triples
                break
        else:
            batches.append((case.base if case.needs_base else None, [case], triples))
    return [members for _, members, _ in batches]


def failures(graph, batch):
    base = batch[0].base if len(batch) == 1 else None
    expected = canonical(quad for case in batch for quad in case.expected)
    try:
        if round_trip(graph, [case.path for case in batch], base=base) == expected:
            return []
    except InputError:
        pass
    if len(batch) == 1:
        return batch
    middle = len(batch) // 2
    return failures(graph, batch[:middle]) + failures(graph, batch[middle:]) or batch


def is_refused(graph, case):
    try:
        graph.load_rdf(case.path, name="trip", replace=True, base=case.base)
    except InputError:
        return True
    return False


def parser_fails(case):
    try:
        quads = canonical(ox.parse(path=case.path, base_iri=case.base))
    except SyntaxError:
        return case.expected is not None
    return case.expected is None or quads != canonical(case.expected)


def suites(graph, folder):
    with tarfile.open(data_file("ontologies/w3c-rdf11-tests.tar.gz")) as archive:
        archive.extractall(folder, filter="data")
    cases = {name: list(cases_of(folder / "w3c-rdf11-tests" / name)) for name in SUITES}
    everything = [case for suite in cases.values() for case in suite]
    batches = batches_of(case for case in everything if case.expected is not None)
    failed = [case for batch in batches for case in failures(graph, batch)]
    failed += [c for c in everything if c.expected is None and not is_refused(graph, c)]

    def passed(suite, negative):
        chosen = [case for case in suite if (case.expected is None) == negative]
        return f"{sum(case not in failed for case in chosen)} of {len(chosen)}"

    print_table(
        ["W3C RDF 1.1 suite", "Positive tests isomorphic", "Negative tests refused"],
        [[name, passed(suite, False), passed(suite, True)] for name, suite in cases.items()],
    )
    if failed:
        rows = [
            [c.base.removeprefix(SUITE_BASE), "yes" if parser_fails(c) else "no"] for c in failed
        ]
        print_table(["Failed test", "pyoxigraph alone fails it too"], rows)


def ontologies(graph, folder):
    rows = []
    for name in ONTOLOGIES:
        path = data_file(f"ontologies/{name}")
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        if name.startswith("starwars"):
            (path := folder / path.name).write_bytes(content := STARWARS_PREFIXES + content)
        suffix = name.removesuffix(".gz").rpartition(".")[2].replace("owl", "rdf")
        if suffix == "rdf":
            # XML reads CR LF as LF, which pyoxigraph alone does not do.
            content = content.replace(b"\r\n", b"\n")
        expected = canonical(ox.parse(content, ox.RdfFormat.from_extension(suffix)))
        same = round_trip(graph, [path]) == expected
        rows.append([path.name, f"{len(expected):,}", "yes" if same else "NO"])
    print_table(["Ontology", "Triples", "Comes back isomorphic"], rows)


def write_people(path, triples):
    """Ten triples a subject: a type, four links and five literals, one of them repeated."""
    rng, size, e = random.Random(0), triples // 10, "http://example.org/"
    with path.open("w", encoding="utf-8") as file:
        for n in range(size):
            said = [
                f"<{rdflib.RDF.type}> <{e}Kind{n % 20}>",
                f'<{rdflib.RDFS.label}> "Person number {n}"@en',
                f'<{rdflib.RDFS.label}> "Personne numéro {n}"@fr',
                f'<{e}age> "{rng.randrange(100)}"^^<{rdflib.XSD.integer}>',
                f'<{e}born> "{rng.randrange(1900, 2000)}-01-02"^^<{rdflib.XSD.date}>',
                f'<{e}note> "A short remark about person {rng.randrange(size)}."',
                *(
                    f"<{e}{p}> <{e}p{rng.randrange(size)}>"
                    for p in ("knows", "likes", "met", "owes")
                ),
            ]
            file.writelines(f"<{e}p{n}> {rest} .\n" for rest in said)


def import_with_clew(address, path):
    with open_driver(address) as driver, clew.open(path.parent / "home", driver=driver) as graph:
        graph.load_rdf(path)


def import_with_rdflib_neo4j(address, path):
    from rdflib_neo4j import HANDLE_VOCAB_URI_STRATEGY, Neo4jStore, Neo4jStoreConfig

    with open_driver(address) as driver, redirect_stdout(io.StringIO()):
        driver.execute_query(
            "CREATE CONSTRAINT n10s_unique_uri IF NOT EXISTS "
            "FOR (r:Resource) REQUIRE r.uri IS UNIQUE"
        )
        ignore = HANDLE_VOCAB_URI_STRATEGY.IGNORE
        config = Neo4jStoreConfig(handle_vocab_uri_strategy=ignore, batching=True)
        graph = rdflib.Graph(store=Neo4jStore(config=config, neo4j_driver=driver))
        graph.parse(path, format="nt")
        graph.close(True)


def timed_import(load, folder, path, warm_up):
    """On a new server that has done one small import, so that neither tool meets a cold JVM."""
    server = PrivateServer(folder / load.__name__)
    try:
        address = server.ensure()
        load(address, warm_up)
        with open_driver(address) as driver, driver.session() as session:
            session.run(
                "MATCH (n) WHERE NOT n:Store CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
            ).consume()
        started = time.perf_counter()
        load(address, path)
        return time.perf_counter() - started
    finally:
        server.stop()


def imports(folder, triples):
    write_people(path := folder / "people.nt", triples)
    write_people(warm_up := folder / "few.nt", 20_000)
    tools = {
        "clew, lossless": import_with_clew,
        "rdflib-neo4j, lossy": import_with_rdflib_neo4j,
    }
    seconds = {name: timed_import(load, folder, path, warm_up) for name, load in tools.items()}
    peer = seconds["rdflib-neo4j, lossy"]
    print_table(
        [f"Import of {triples:,} triples", "Seconds", "Triples a second", "Times as fast"],
        [
            [name, f"{s:.1f}", f"{triples / s:,.0f}", f"{peer / s:.2f}"]
            for name, s in seconds.items()
        ],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["suites", "ontologies", "import"])
    parser.add_argument("--triples", type=int, default=1_000_000)
    options = parser.parse_args()
    logging.getLogger("clew").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            with clew.open(folder / "trips", private=True) as graph:
                for part in (suites, ontologies):
                    if part.__name__ in options.parts:
                        part(graph, folder)
        finally:
            PrivateServer(folder / "trips").stop()
        if "import" in options.parts:
            imports(folder, options.triples)


if __name__ == "__main__":
    main()
