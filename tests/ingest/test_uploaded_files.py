"""Files that were uploaded together, of which one is broken or of no use."""

import pytest

import clew
from clew.errors import naming_options
from clew.ingest.documents import ahead
from tests.documents import REPORTS, write_folder
from tests.dumps import write_dump

BROKEN = b"%PDF-1.4 cut off"
README = "# About\n\nThese are the files that we spoke of on Monday.\n"
TURTLE = "<urn:a> <urn:p> <urn:b> .\n"


@pytest.fixture
def upload(graph):
    """Put files into a new folder among the uploads, and get their paths."""

    def write(files):
        folder = graph.uploads_folder / str(len(list(graph.uploads_folder.glob("*"))))
        return [write_folder(folder, files) / name for name in files]

    return write


def left_out(report):
    return [file.file for file in report.files if file.read_as == "left out"]


def test_a_broken_document_is_skipped_and_named(graph, upload):
    report = graph.load(*upload(REPORTS | {"scan.pdf": BROKEN}), name="s")
    assert (report.source.nodes["Document"], left_out(report)) == (3, ["scan.pdf"])
    assert report.source.skipped == ["scan.pdf cannot be read: it is damaged, or is no PDF."]


def test_an_update_keeps_what_a_broken_document_supplied(graph, run, upload):
    graph.load(*upload(REPORTS), name="s")
    report = graph.load(*upload(REPORTS | {"bank.txt": BROKEN}), name="s")
    assert (report.removed, left_out(report), len(report.source.skipped)) == (0, ["bank.txt"], 1)
    assert run("MATCH (s:Sentence {text: 'Dahl lives in Oslo.'}) RETURN count(s)") == [(1,)]
    assert not graph.load(*upload(REPORTS), name="s").source.skipped


def test_documents_of_which_none_can_be_read_are_refused(graph, upload):
    broken = {"a.pdf": BROKEN, "b.pdf": BROKEN}
    graph.load(*upload(REPORTS), name="s")
    for options in ({"name": "new"}, {"name": "s", "add": True}):
        with pytest.raises(clew.InputError, match=r"None of these .* a\.pdf .* b\.pdf"):
            graph.load(*upload(broken), **options)
    assert [source.skipped for source in graph.sources().sources] == [[]]


def test_a_broken_file_that_the_user_names_stops_the_load(graph, tmp_path):
    folder = write_folder(tmp_path / "own", REPORTS | {"scan.pdf": BROKEN})
    with pytest.raises(clew.InputError, match=r"scan\.pdf cannot be read"):
        graph.load(*folder.iterdir())


@pytest.mark.parametrize("kind", ["network", "rdf", "wiki"])
def test_other_kinds_leave_out_what_they_leave_out_of_a_folder(graph, upload, tmp_path, kind):
    sound = {
        "network": {"knows.csv": "1,2\n2,3\n"},
        "rdf": {"data.txt": TURTLE},
        "wiki": {"a.xml": write_dump(tmp_path / "a.xml", {"Tea": "A drink."}).read_bytes()},
    }[kind]
    others = {"README.md": README, "logo.png": b"\x89PNG\0"}
    report = graph.load(*upload(sound | others), name="s")
    assert (report.source.kind, sorted(left_out(report))) == (kind, sorted(others))
    assert graph.load(*upload(sound | others), name="s").removed == 0
    with pytest.raises(clew.InputError):
        graph.load(*upload(others), name="s", add=True, kind=kind)


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("network", {"a.csv": "source,target\n1,2\n", "b.csv": "source,target\n1,3\n3,4\n4,5\n"}),
        ("rdf", {"a.txt": TURTLE, "b.txt": TURTLE.replace("urn:p", "urn:q")}),
    ],
)
def test_other_kinds_lose_nothing_to_a_file_that_is_broken_now(graph, upload, kind, files):
    before = graph.load(*upload(files), name="s", kind=kind).source
    with pytest.raises(clew.InputError):
        graph.load(*upload(files | {min(files): README}), name="s", kind=kind)
    assert graph.sources().sources[0].relationships == before.relationships


@pytest.mark.parametrize("few_jobs", [0, 3])
def test_a_stored_reason_has_the_words_of_no_interface(graph, tmp_path, monkeypatch, few_jobs):
    monkeypatch.setattr(ahead, "_FEW_JOBS", few_jobs)
    monkeypatch.setattr(ahead.Workers, "local_processes", lambda self: 1)
    tables = {"sums.csv": "a,b\n1,2\n", "titles.csv": "title,year2\nLow Tide,1\n"}
    folder = write_folder(tmp_path / "docs", REPORTS | tables)
    with naming_options(lambda keyword, _: f"<{keyword}>"):
        report = graph.load_text(folder)
    assert report.source.skipped == [
        f"{folder / 'sums.csv'} has no column that holds text. It has: a, b."
    ]
    reasons = {file.file: file.skipped for file in report.files}
    assert all(reasons[name][0].endswith(". Name one with <text_column>") for name in tables)
