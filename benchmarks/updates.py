"""Documents: the first load, an update to the next answer, free phrases, and a drop.

python -m benchmarks.updates [multihop] [megabytes] [--megabytes 50 200]
"""

import argparse
import json
import logging
import random
import re
import tempfile
from collections import defaultdict
from contextlib import contextmanager, suppress
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import median

import clew
from benchmarks.common import data_file, print_table, read_json_lines, seconds_of
from benchmarks.first_answer import run_timed
from benchmarks.scaling import measured_load
from benchmarks.stores import clew_command
from clew.cypher.server import PrivateServer
from clew.loaders.wiki.loader import WikiLoader
from clew.reading import Reading

ROUNDS, PAIRS = 7, 40
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{4,}")


def write_rows(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(row)}\n" for row in rows)
    return path


def articles(folder):
    """The titles and texts of two wikis, and then again and again with other names."""
    found = []
    for name in ("schools", "bands-and-comics"):
        loader = WikiLoader([data_file(f"wikipedia/{name}-multistream.xml.bz2")])
        values = (record.properties for record in loader.read(Reading(folder)))
        found += [(own["name"], own["text"]) for own in values if own.get("text")]
    random.Random(0).shuffle(found)
    yield from found
    for ending in "aoui":
        for title, text in found:
            yield title + ending, _NAME.sub(rf"\g<0>{ending}", text)


def passages(folder):
    """Paragraphs about as long as those of `multihop`."""
    numbers = count()
    for title, text in articles(folder):
        for line in text.splitlines():
            if 250 < len(line) < 900:
                yield {"id": f"wiki{next(numbers)}", "title": title, "text": line}


@contextmanager
def new_graph(home):
    try:
        with clew.open(home, private=True) as graph:
            PrivateServer(home).ensure()
            yield graph
    finally:
        PrivateServer(home).stop()


def index_with_bm25s(rows):
    import bm25s
    import Stemmer

    texts = [f"{row['title']} {row['text']}" for row in rows]
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    bm25s.BM25().index(bm25s.tokenize(texts, **options), show_progress=False)


def measure_updates(graph, folder, spare, asked):
    """Medians from the change to the next answer. Each round has another passage."""
    times, spare = defaultdict(list), iter(spare)
    ends = asked["chain"][0], asked["chain"][-1]

    def add(name, row):
        path = write_rows(folder / name, [row])
        return seconds_of(graph.load_text, path, name="documents", add=True)

    for number in range(ROUNDS):
        name, row = f"note{number}.jsonl", next(spare)
        times["Add, then `chains`"].append(add(name, row) + seconds_of(graph.chains, *ends))
        row["text"] += f" {next(spare)['text']}"
        times["Change, then `chains`"].append(add(name, row) + seconds_of(graph.chains, *ends))
        correcting = seconds_of(graph.correct, same=graph.suggestions(k=50).suggestions[-1].names)
        times["Correct, then `chains`"].append(correcting + seconds_of(graph.chains, *ends))
    for number in range(ROUNDS):
        path = write_rows(folder / f"command{number}.jsonl", [next(spare)])
        load = clew_command(graph.home, "load", "text", path, "--name", "documents", "--add")
        took = run_timed(load, clew_command(graph.home, "chains", *ends))
        times["Add, then `chains`, as two commands"].append(took)
    graph.ask(asked["question"])
    for number in range(ROUNDS):
        adding = add(f"asked{number}.jsonl", next(spare))
        times["Add, then `ask`"].append(adding + seconds_of(graph.ask, asked["question"]))
    return {label: median(own) for label, own in times.items()}


def chain_seconds(graph, topics):
    times = []
    for pair in pairwise(topics):
        with suppress(clew.TopicError):
            times.append(seconds_of(graph.chains, *pair))
    return median(times)


def measure_questions(graph, rows):
    rng = random.Random(0)
    chosen = rng.sample([row for row in rows if len(row["text"].split()) > 40], PAIRS)
    phrases = [f'"{" ".join(row["text"].split()[30:33])}"' for row in chosen]
    times = {
        "A chain between terms": chain_seconds(graph, [row["title"] for row in chosen]),
        "A chain between free phrases": chain_seconds(graph, phrases),
    }
    after_write = []
    for row in chosen[:3]:
        graph.cypher("CREATE (:Visitor)", write=True)
        # Closing waits for a pull that has gone to the background.
        after_write.append(seconds_of(graph.find, row["title"]) + seconds_of(graph.close))
    return times | {"An up-to-date answer after another client's write": median(after_write)}


def measure_source(folder, rows, spare, asked):
    path = write_rows(folder / "documents.jsonl", rows)
    with new_graph(folder / "home") as graph:
        times = {"First load, new server": seconds_of(graph.load_text, path)}
        if len(rows) < 20_000:
            graph.drop("documents")
            times["First load, again"] = seconds_of(graph.load_text, path)
        times["`bm25s`' indexing"] = min(seconds_of(index_with_bm25s, rows) for _ in range(3))
        times |= measure_updates(graph, folder, spare, asked)
        times |= measure_questions(graph, rows)
        return times | {"`drop`": seconds_of(graph.drop, "documents")}


def multihop(folder, options):
    rows = read_json_lines(data_file("multihop/passages.jsonl.gz"))
    questions = read_json_lines(data_file("multihop/questions.jsonl"))
    asked = next(question for question in questions if question.get("chain"))
    others = [row for row in rows if row["id"] not in asked["passages"]]
    spare = random.Random(0).sample(others, 4 * ROUNDS)
    rows = [row for row in rows if row not in spare]
    columns = {}
    for factor in options.factors:
        (own := folder / str(factor)).mkdir()
        more = rows + list(islice(passages(own), (factor - 1) * len(rows)))
        columns[f"{len(more):,} passages"] = measure_source(own, more, spare, asked)
    labels = next(iter(columns.values()))
    cells = [
        [f"{own[label]:.3g}" if label in own else "" for own in columns.values()]
        for label in labels
    ]
    print_table(
        ["Seconds", *columns], [[label, *own] for label, own in zip(labels, cells, strict=True)]
    )


def megabytes(folder, options):
    rows = []
    for size in options.megabytes:
        (files := folder / f"{size}-mb").mkdir()
        written = 0
        for number, (title, text) in enumerate(articles(folder)):
            written += (files / f"{number}.md").write_bytes(f"# {title}\n\n{text}".encode())
            if written >= size * 1e6:
                break
        with new_graph(folder / f"home-{size}") as graph:
            took = measured_load(graph.home, "text", files)
            sentences = graph.sources().sources[0].nodes["Sentence"]
        cells = f"{took.seconds:.0f}", f"{took.seconds / size:.2f}", f"{took.cores:.1f}"
        rows.append([size, f"{number + 1:,}", f"{sentences:,}", *cells, f"{took.gigabytes:.1f}"])
    header = ["MB", "Files", "Sentences", "Load, s", "Seconds a MB", "Cores in use", "Memory, GB"]
    print_table(header, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["multihop", "megabytes"])
    parser.add_argument("--factors", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--megabytes", type=int, nargs="+", default=[20, 200])
    options = parser.parse_args()
    logging.getLogger("clew").setLevel(logging.ERROR)
    for part in (multihop, megabytes):
        if part.__name__ in options.parts:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder), options)


if __name__ == "__main__":
    main()
