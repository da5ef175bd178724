"""What only a large source goes through must change no answer."""

import pytest

import clew
from clew.analytics import mentions
from clew.api.demo import example_questions, load_samples
from clew.cypher import pulling
from clew.ingest.documents import ahead, resolving
from clew.ingest.documents import mentions as reading
from tests.documents import REPORTS, write_folder


def answers(graph):
    questions = example_questions()
    found = [
        graph.chains(*topics, directed=directed)
        for topics in questions["chains"]
        for directed in (False, True)
    ]
    chains = [chain for answer in found for chain in answer.chains]
    related = graph.related(questions["chains"][0][0]).concepts
    passages = graph.ask(*questions["ask"][0]).passages
    return [(c.names, c.hops) for c in chains], [r.score for r in (*chains, *related, *passages)]


def test_indexes_that_are_pulled_in_pages_and_made_in_blocks(
    graph, driver, tmp_path, monkeypatch, request
):
    list(load_samples(graph))
    chains, scores = answers(graph)
    request.getfixturevalue("tiny_blocks")
    monkeypatch.setattr(pulling, "_EDGES_PER_QUERY", 5)
    monkeypatch.setattr(pulling, "BATCH_ROWS", 11)
    monkeypatch.setattr(mentions, "_PAIRS_AT_ONCE", 3)
    with clew.open(tmp_path / "other", driver=driver) as other:
        assert answers(other) == (chains, pytest.approx(scores, rel=1e-4))
    assert len(chains) > 10


def test_documents_that_are_read_and_joined_in_other_processes(
    graph, tmp_path, monkeypatch, caplog
):
    odd = {"broken.pdf": "%PDF-1.4 cut", "rows.csv": "a,b\nIda Roos met Kai Oren,Gus met Carl Dahl"}
    folder = write_folder(tmp_path / "notes", REPORTS | odd)
    first, notices = graph.load_text(folder), list(caplog.messages)
    content = graph._workspace.catalog().sources["notes"].content
    graph.drop("notes")
    caplog.clear()
    monkeypatch.setattr(ahead, "BYTES_A_JOB", 1)
    monkeypatch.setattr(reading, "_CHARACTERS_A_JOB", 1)
    monkeypatch.setattr(reading, "_FEW_JOBS", 0)
    monkeypatch.setattr(resolving, "MANY_REFERENTS", 0)
    assert (graph.load_text(folder).files, caplog.messages) == (first.files, notices)
    assert graph._workspace.catalog().sources["notes"].content == content
    assert "broken.pdf" in caplog.text
