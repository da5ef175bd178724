"""A load that tells its kind, its report, and dry runs."""

import json
import os
import sys
from contextlib import contextmanager

import pytest

import clew
from clew.ingest import loading
from clew.progress import Reporter, reporting_to
from tests.documents import pdf, write_folder
from tests.dumps import write_dump
from tests.mail import mbox, message

PROSE = "The lease was signed by Tomas Verne for Halden Freight."
EDGES, PAPERS = "source,target\n1,2\n", f"id,title,abstract\n1,Lease,{PROSE}\n2,Audit,{PROSE}\n"
TURTLE = "<urn:a> <urn:p> <urn:b> .\n"


@pytest.fixture
def unused(tmp_path, monkeypatch):
    """A home that has never had a server."""
    monkeypatch.delenv("NEO4J_URI", raising=False)
    return clew.open(tmp_path / "home")


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"a.txt": PROSE, "b.pdf": pdf([[PROSE]]), "logo.png": b"\x89PNG\0"}, "text"),
        ({"Inbox": mbox(message("Lease", PROSE))}, "text"),
        ({"papers.csv": PAPERS}, "text"),
        ({"a.eml": "From: Ann B. Lee <a@x>\nTo: Ann Lee <b@x>\n\nHello."}, "text"),
        ({"papers.txt": PAPERS.replace(",", "\t")}, "text"),
        ({"chat.csv": "sender,recipient,message\nOwen,Ida,Owen Pike is here.\n"}, "text"),
        ({"notice-of-default.txt": PROSE, "index.csv": "id,name\n1,Ida\n"}, "text"),
        ({"mail.csv": f"from,to,body\na@x,b@x,{PROSE}\n"}, "text"),
        ({"a.md": "source|target\n-|-\n1|2\n"}, "text"),
        ({"a.txt": PROSE, "staff.csv": "id,name\n1,Ida\n", "sums.txt": "1 2\n2 3\n"}, "text"),
        ({"papers.csv": PAPERS, "wrote.csv": "author_id,paper_id\n7,1\n"}, "network"),
        ({"papers.csv": PAPERS, "cites.csv": EDGES}, "network"),
        ({"a.jsonl": f'{{"id": 1, "story": "{PROSE}"}}'}, "text"),
        ({"mail.csv": f"from,to,subject,body\na@x,b@x,Lease,{PROSE}\n"}, "text"),
        ({"edges.csv": EDGES, "README.md": PROSE, "LICENSE": PROSE}, "network"),
        ({"data/graph/edges.csv": EDGES}, "network"),
        ({"edges.txt": "1 2\n2 3\n3 1\n"}, "network"),
        ({"people.csv": "id,name,born\n1,Ida,1970\n"}, "network"),
        ({"g.json": '{"nodes": [{"id": 1}], "links": []}'}, "network"),
        ({"a.ttl": TURTLE, "README.txt": PROSE}, "rdf"),
        ({"a.json": '{"@context": {}, "@id": "urn:a", "urn:p": "b"}'}, "rdf"),
    ],
)
def test_the_kind_is_told_and_a_dry_run_leaves_no_trace(unused, tmp_path, files, kind):
    report = unused.load(write_folder(tmp_path / "data", files), dry_run=True)
    assert (report.source.kind, report.dry_run, report.added > 0) == (kind, True, True)
    assert not unused.home.exists()


def test_a_wiki_is_told(unused, tmp_path):
    assert unused.kind_of(write_dump(tmp_path / "a.xml", {"Tea": "A drink."})) == "wiki"
    assert unused.kind_of("simplewiki") == "wiki"


@pytest.mark.parametrize(
    ("files", "kinds", "cause"),
    [
        ({"a.csv": "id,title\n1,Low Tide\n"}, ["text", "network"], "a.csv may hold documents or a"),
        ({"a.txt": PROSE, "b.ttl": TURTLE}, ["text", "rdf"], "documents in a.txt, RDF in b.ttl"),
    ],
)
def test_only_what_is_ambiguous_is_asked(unused, tmp_path, files, kinds, cause):
    folder = write_folder(tmp_path / "data", files)
    with pytest.raises(clew.AmbiguousKindError, match=cause) as error:
        unused.load(folder)
    assert error.value.kinds == kinds
    assert unused.load(folder, kind=kinds[1], dry_run=True).source.kind == kinds[1]


def test_options_show_the_kind(unused, tmp_path):
    papers = write_folder(tmp_path, {"papers.csv": PAPERS}) / "papers.csv"
    assert unused.load(papers, columns={"name": "title"}, dry_run=True).source.kind == "network"
    with pytest.raises(clew.InputError, match="as documents, and `prefix` is not for that"):
        unused.load(papers, kind="text", prefix="x_")


def test_the_command_needs_the_kind_only_once(cli, graph, tmp_path):
    films = write_folder(tmp_path, {"films.csv": "id,title\n1,Low Tide\n"}) / "films.csv"
    assert "Choose --kind text or --kind network." in cli("load", films, status=2).stderr
    assert cli("load", "--kind", "network", films, "--json").data["added"] == 1
    films.write_text("id,title\n1,Low Tide\n2,High Water\n")
    assert "title" in cli("load", films, "--column", "name=title", "--dry-run").stdout
    assert cli("load", films, "--json").data["source"]["nodes"] == {"films": 2}


def test_a_dry_run_reports_what_the_load_then_does(graph, run, tmp_path):
    folder = write_folder(tmp_path / "docs", {"a.txt": PROSE, "b.txt": "Rosa Quill met Owen Pike."})
    graph.load(folder)
    write_folder(folder, {"b.txt": "Rosa Quill met Nora Finch.", "scan.pdf": pdf([[]])})
    everything = "MATCH (n) RETURN properties(n) ORDER BY n.key"
    before = run(everything)
    dry = graph.load(folder, dry_run=True)
    assert run(everything) == before
    assert [(f.file, f.read_as) for f in dry.files] == [
        ("b.txt", "1 document"),
        ("scan.pdf", "left out"),
        ("a.txt", "unchanged"),
    ]
    assert dry.files[1].skipped[0].startswith("it has no text")
    real = graph.load(folder)
    assert (dry.nodes, dry.relationships, dry.files) == (real.nodes, real.relationships, real.files)


def test_a_row_that_has_become_unreadable_removes_nothing(graph, tmp_path, caplog):
    def load(*rows, **options):
        write_folder(
            tmp_path, {"e.csv": "\n".join(["source,target,weight", "a,b,1", "b,c,1", *rows])}
        )
        return graph.load(tmp_path / "e.csv", **options)

    load("c,a,1")
    assert "line 4" in load("c,a,x", dry_run=True).would_stop
    with pytest.raises(clew.ConflictError, match=r"e\.csv, line 4: .* would remove"):
        load("c,a,x")
    caplog.clear()
    report = load("c,a,1", "c,d,x", "a,c,1")
    assert (report.relationships.added, report.files[0].unreadable) == (1, 1)
    assert "Skipped: e.csv, line 5" in caplog.text
    # The row that was never read does not stand in the way of later changes.
    assert load("c,a,1", "c,d,x").relationships.removed == 1


class TestQuotedMail:
    FIRST = message("Contract", f"{PROSE} I hired Rosa Quill.")
    SECOND = message(
        "RE: Contract",
        "Thanks.\n\n-----Original Message-----\nFrom: Ida Marsh\nSent: Monday\nTo: Owen Pike\n\n"
        f"{PROSE} I hired Rosa Quill.",
        4,
        sender="Owen Pike <owen@example.org>",
    )
    THIRD = message(
        "RE: Contract",
        "> > The lease was signed by Tomas\n> > Verne for Halden Freight.\n\nGood.",
        5,
    )

    def evidence(self, graph):
        (hop,) = graph.chains("Tomas Verne", "Halden Freight").chains[0].hops
        assert hop.documents == 1
        return [(each.id, each.place) for each in hop.evidence]

    def test_it_counts_once_whether_or_not_its_original_is_loaded(self, graph, run, tmp_path):
        quoted = [("4@example.org", "quoted from an earlier message")]
        folder = write_folder(tmp_path / "mail", {"later.mbox": mbox(self.THIRD, self.SECOND)})
        graph.load(folder)
        assert self.evidence(graph) == quoted
        (hop,) = graph.chains("lease was signed", "Halden Freight").chains[0].hops
        assert hop.documents == 1
        assert not run("MATCH (:Sentence)-[m:MENTIONS {by: 'pronoun'}]->() RETURN m.text")
        graph.load(write_folder(folder, {"first.eml": bytes(self.FIRST)}))
        assert self.evidence(graph) == [("3@example.org", None)]
        (folder / "first.eml").unlink()
        graph.load(folder)
        assert self.evidence(graph) == quoted


def test_each_document_is_read_in_its_own_language(graph, run, tmp_path):
    german = (
        "Greta Holm kam am 10. Dezember nach Bremen und blieb dort. Der Vertrag liegt bei Jonas "
        "Ebert und ist nicht unterschrieben. Das Schiff gehört Nils Auer oder ist verkauft."
    )
    english = "The board heard that the lease had been signed by Tomas Verne. He hired Rosa Quill."
    report = graph.load(write_folder(tmp_path / "notes", {"de.txt": german, "en.txt": english}))
    assert report.source.details["other_languages"] == {"de": 1}
    assert len(graph.document("notes:file/de.txt").sentences) == 3
    for _ in range(2):
        assert not graph.chains("Jonas Ebert", "Nils Auer").chains
        assert graph.chains("Tomas Verne", "Rosa Quill").chains
        graph.refresh()


def test_a_row_keeps_its_key_when_more_of_it_is_read(graph, run, tmp_path):
    table = write_folder(tmp_path, {"news.csv": f"title,story\nLease,{PROSE}\n"}) / "news.csv"
    graph.load_text(table, text_column="title")
    keys = run("MATCH (d:Document) SET d.checked = true RETURN d.key")
    graph.load_text(table, replace=True)
    assert (
        run("MATCH (d:Document {checked: true})-->(:Sentence {text: $t}) RETURN d.key", t=PROSE)
        == keys
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
@pytest.mark.parametrize(
    ("suffix", "content"),
    [(".txt", PROSE), (".pdf", pdf([[PROSE]])), (".csv", "id,name\n1,Ida\n"), (".ttl", TURTLE)],
    ids=["text", "pdf", "network", "rdf"],
)
def test_names_that_are_not_utf8(graph, tmp_path, suffix, content):
    name = os.fsdecode(b"caf\xe9")
    folder = write_folder(tmp_path / name, {name + suffix: content, f"{name}.png": b"\0"})
    report = graph.load(folder)
    assert report.added > 0
    assert rf"caf\xe9{suffix}" in [file["file"] for file in json.loads(report.to_json())["files"]]
    again = graph.load(folder / (name + suffix), name=report.source.name)
    assert (again.added, again.removed) == (0, 0)


@pytest.mark.parametrize("files", [{"a.txt": PROSE}, {"edges.csv": EDGES}, {"a.ttl": TURTLE}])
def test_records_are_made_and_written_within_stages(graph, tmp_path, monkeypatch, files):
    titles, within = [], {}

    class Stages(Reporter):
        @contextmanager
        def stage(self, title, total):
            titles.append(title)
            yield lambda amount: None
            titles.remove(title)

    def watched(name, step):
        def call(*arguments):
            within[name] = list(titles)
            return step(*arguments)

        return call

    steps = ("write_staged", "Comparison", "plan_key_changes", "try_import", "leased", "prune")
    for name in steps:
        monkeypatch.setattr(loading, name, watched(name, getattr(loading, name)))
    with reporting_to(Stages()):
        graph.load(write_folder(tmp_path / "data", files))
    assert all(within[name] for name in steps)
