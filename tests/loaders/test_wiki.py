"""Dumps to records."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.errors import InputError
from clew.inputs import Inputs
from clew.ledger import Ledger
from clew.loaders.wiki import dump
from clew.loaders.wiki.loader import WikiLoader
from clew.loaders.wiki.selection import Selection
from clew.parallel import Workers
from clew.reading import Reading
from clew.records import BOOKKEEPING, LEDGER_PREFIX, Record
from tests.dumps import FOOTER, header, page, write_dump


def load(*files, stored=None, executor=None, details=None, **selection):
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs([str(file.resolve()) for file in files], adding=stored is not None)
        reading = Reading(Path(scratch), inputs, details={} if details is None else details)
        if stored is not None:
            reading.ledger = Ledger(inputs, origin=["earlier files"])
            reading.stored.records = lambda: (
                Record(old.id, old.labels, old.properties, old.edges[::-1])
                for old in stored.values()
            )
        records = list(WikiLoader(files, Workers(executor), Selection(**selection)).read(reading))
    by_id = {record.id: record for record in records if not record.id.startswith(LEDGER_PREFIX)}
    assert len({record.id for record in records}) == len(records)
    assert all(edge.target in by_id for record in records for edge in record.edges)
    return by_id


def concepts(records):
    return {key: record for key, record in records.items() if BOOKKEEPING not in record.labels}


def edges(records, edge_type="LINKS_TO"):
    return {(r.id, e.target) for r in records.values() for e in r.edges if e.type == edge_type}


@pytest.fixture
def wiki(tmp_path):
    return lambda pages, **site: load(write_dump(tmp_path / "wiki.xml", pages, **site))


@pytest.fixture
def xml(tmp_path):
    def write(content, encoding="utf-8"):
        path = tmp_path / "raw.xml"
        path.write_bytes(content.encode(encoding))
        return path

    return write


def test_an_article_and_its_link(wiki):
    otter = wiki({"Otter": "𝔒tters rest in [[kelp]].", "Kelp": ""})["Otter"]
    assert otter.labels == ("Article", "Concept")
    assert {key for key in otter.properties if key[0] != "_"} == {
        "name",
        "aliases",
        "text",
        "page_id",
    }
    assert "_unlinked" not in otter.properties
    assert [edge.properties for edge in otter.edges] == [
        {"anchor": "kelp", "rank": 1, "offset": 15, "count": 1, "section": "", "context": "prose"}
    ]


def test_w1_a_colon_is_no_namespace(wiki):
    records = wiki({"Orbit: Second Dawn": "", "Talk:Kelp": "", "Kelp": "[[Orbit: Second Dawn]]"})
    assert set(records) == {"Orbit: Second Dawn", "Kelp"}
    assert edges(records) == {("Kelp", "Orbit: Second Dawn")}


def test_w2_title_rules(wiki):
    pages = {
        "A": "[[tin_whistle]]",
        "B": "[[ Tin  whistle#Making|a pipe]]",
        "C": "[[Tin whistle]]s",
        "D": "[[Tin Whistle]]",
        "E": "[[#Notes]]",
        "Tin whistle": "",
    }
    assert edges(wiki(pages)) == {(name, "Tin whistle") for name in "ABC"}


def test_a_case_sensitive_wiki_keeps_first_letters(wiki):
    records = wiki({"polish": "[[Polish]]", "Polish": "[[polish]]"}, case="case-sensitive")
    assert edges(records) == {("polish", "Polish"), ("Polish", "polish")}


def test_w3_redirects(wiki):
    records = wiki(
        {
            "Sea oak": "#REDIRECT[[Kelp#Names]] {{R to section}}",
            "Oarweed": "#REDIRECT [[Sea oak]]",
            "Otter": "[[Sea oak]] [[Ping]]",
            "Ping": "#REDIRECT [[Pong]]",
            "Pong": "#REDIRECT [[Ping]]",
            "Kelp": "[[Oarweed]]",
        }
    )
    assert set(concepts(records)) == {"Otter", "Kelp"}
    assert edges(records) == {("Otter", "Kelp")}
    assert records["Kelp"].properties["aliases"] == ["Oarweed", "Sea oak"]


def test_mentions_through_a_redirect_are_one_link_and_ranks_have_no_holes(wiki):
    text = "Lead.\n* [[Missing]] [[Kelp]] [[Otter]] [[Cod]]\nIt likes [[sea oak]]."
    records = wiki({"Otter": text, "Kelp": "", "Cod": "", "Sea oak": "#REDIRECT [[Kelp]]"})
    assert [
        (edge.target, *map(edge.properties.get, ["rank", "anchor", "count"]))
        for edge in records["Otter"].edges
    ] == [("Kelp", 1, "sea oak", 2), ("Cod", 2, "Cod", 1)]


def test_w5_namespaces_in_another_language(wiki):
    text = "[[Kategorie:Boden|M]] [[Category:Wasser]] [[Datei:M.png]] [[Torf]]"
    pages = {"Moor": text, "Torf": "", "Kategorie:Boden": "[[kategorie:erde]]"}
    records = wiki(pages, namespaces={14: "Kategorie", 6: "Datei"})
    assert edges(records) == {("Moor", "Torf")}
    assert edges(records, "IN_CATEGORY") == {
        ("Moor", "Category:Boden"),
        ("Moor", "Category:Wasser"),
    }
    assert edges(records, "SUBCATEGORY_OF") == {("Category:Boden", "Category:Erde")}
    assert records["Category:Wasser"].properties == {"name": "Wasser", "aliases": []}


def test_hidden_and_redirected_categories(wiki):
    records = wiki(
        {
            "Kelp": "[[Category:Weeds]] [[Category:Stubs]] [[:Category:Other]]",
            "Category:Weeds": "{{Category redirect|Algae}}",
            "Category:Stubs": "__HIDDENCAT__",
        }
    )
    assert set(records) == {"Kelp", "Category:Algae", "Category:Stubs"}
    algae = records["Category:Algae"].properties
    assert (algae["name"], algae["aliases"], "hidden" in algae) == ("Algae", ["Weeds"], False)
    assert records["Category:Stubs"].properties["hidden"] is True


def raw_page(title, number, *revisions):
    body = "".join(f"<revision>{revision}</revision>" for revision in revisions)
    return f"<page><title>{title}</title><ns>0</ns><id>{number}</id>{body}</page>"


def test_w6_empty_pages(xml):
    body = (
        raw_page("Blank", 1, '<text bytes="0" />')
        + raw_page("Hidden", 2, '<text deleted="deleted" />')
        + raw_page("Fern", 3, "<text>[[Spore]]</text>")
    )
    records = load(xml(header() + body + page("Spore", "") + FOOTER))
    assert edges(records) == {("Fern", "Spore")}
    assert [records["Fern"].properties[key] for key in ("page_id", "text")] == [3, "Spore"]


def test_w7_every_stream_is_read(tmp_path):
    pages = {"Alder": "[[Birch]]", "Birch": ""}
    packed = write_dump(tmp_path / "wiki.xml.bz2", pages)
    assert load(packed) == load(write_dump(tmp_path / "wiki.xml", pages))
    packed.write_bytes(b"BZh9".join(packed.read_bytes().split(b"BZh9")[:-2]))
    with pytest.raises(InputError, match="incomplete"):
        load(packed)


@pytest.mark.parametrize("order", [1, -1])
def test_w8_only_the_newest_revision(xml, order):
    revisions = [
        f"<id>{number}</id><timestamp>{year}-01-01T00:00:00Z</timestamp>"
        f"<contributor><id>900</id></contributor><text>[[{target}]]</text>"
        for number, year, target in [(70, 2019, "Flax"), (71, 2021, "Wool")][::order]
    ]
    body = raw_page("Loom", 7, *revisions) + page("Flax", "") + page("Wool", "")
    records = load(xml(header() + body + FOOTER))
    assert edges(records) == {("Loom", "Wool")}
    assert records["Loom"].properties["page_id"] == 7


@pytest.mark.parametrize("version", ["0.4", "0.10", "0.11"])
def test_w10_schema_versions(xml, version):
    body = page("Kelp", "") + page("Talk:Kelp", "") + page("Tang", "#REDIRECT [[Kelp]]")
    if version == "0.4":
        body = body.replace("<ns>0</ns>", "").replace("<ns>1</ns>", "").replace(' title="Kelp"', "")
    records = load(xml(header(version=version) + body + FOOTER))
    assert {key: r.properties["aliases"] for key, r in records.items()} == {"Kelp": ["Tang"]}


def test_w11_entities_in_titles(xml):
    body = raw_page("Salt &amp; &quot;Ash&quot;", 1, "<text>x</text>") + raw_page(
        "Lye", 2, '<text>[[Salt &amp;amp; "Ash"]]</text>'
    )
    assert edges(load(xml(header() + body + FOOTER))) == {("Lye", 'Salt & "Ash"')}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_windows_line_ends(xml, encoding):
    content = header() + page("Étang", "Eau.\n== Vie ==\n[[Озеро]]") + page("Озеро", "") + FOOTER
    assert load(xml(content)) == load(xml(content.replace("\n", "\r\n"), encoding))


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        ({}, {"language": "en", "url_prefix": "https://wiki.example/wiki/"}),
        ({"language": "", "dbname": "dewiki", "base": "javascript:x/y"}, {"language": "de"}),
        (
            {"language": "", "base": "http://a.example/w/index.php?title=Main/Page"},
            {"url_prefix": "http://a.example/w/index.php?title="},
        ),
    ],
)
def test_details(tmp_path, site, expected):
    details = {}
    load(write_dump(tmp_path / "wiki.xml", {"Kelp": ""}, **site), details=details)
    assert details == {"site": "Test wiki", **expected}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("id,name\n1,Kelp\n", "not a wiki dump"),
        ("<html></html>", "starts with <html>"),
        ('<!DOCTYPE m [<!ENTITY e "x">]><mediawiki>&e;</mediawiki>', "DOCTYPE"),
        (header() + FOOTER, "no articles"),
        (header() + page("Kelp", "a")[:-30], "incomplete"),
        (header() + raw_page("Kelp", 1, "<text>a & b</text>") + FOOTER, "line 4, page 'Kelp'"),
        (header() + raw_page("Kelp", "one", "<text>a</text>") + FOOTER, "'one'"),
        (header() + raw_page("", 1, "<text>a</text>") + FOOTER, "no title"),
        (header() + raw_page("Kelp", 1, '<text bytes="9" id="4" />') + FOOTER, "pages-articles"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(xml, content, message):
    with pytest.raises(InputError, match=message) as raised:
        load(xml(content))
    assert "raw.xml" in str(raised.value)


def test_a_dump_whose_only_page_is_past_the_limit_is_refused(wiki):
    with pytest.raises(InputError, match=r"'Kelp'.*16 MB"):
        wiki({"Kelp": "a" * (dump.MAX_PAGE_BYTES + (2 << 20))})


def test_the_newest_page_wins_in_any_order_of_files_and_loads(tmp_path):
    old = write_dump(tmp_path / "old.xml", {"Loom": "[[Flax]]", "Flax": ""}, timestamp="2019")
    new = write_dump(tmp_path / "new.xml", {"Loom": "[[Wool]]", "Wool": ""}, timestamp="2021")
    both = load(old, new)
    assert edges(both) == {("Loom", "Wool")}
    assert both == load(new, old) == load(old, stored=load(new)) == load(new, stored=load(old))


ARTICLES = st.sampled_from("ABCDEF")
CATEGORIES = st.sampled_from("XYZ").map("Category:{}".format)
FORMS = st.sampled_from(
    ["[[{}]] ", "\n* [[{}|x]]\n", "<ref>[[{}]]</ref>", "{{{{Infobox|a=[[{}]]}}}}"]
)
TEXTS = st.lists(st.builds(str.format, FORMS, ARTICLES | CATEGORIES), max_size=8).map("".join)
REDIRECTS = (ARTICLES | CATEGORIES).map("#REDIRECT [[{}]]".format)
PAGES = st.dictionaries(ARTICLES | CATEGORIES, TEXTS | REDIRECTS, min_size=3)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PAGES, PAGES)
def test_adding_newer_pages_equals_loading_all_at_once(pages, newer):
    with tempfile.TemporaryDirectory() as folder:
        first = write_dump(Path(folder) / "1.xml", pages, timestamp="2020")
        second = write_dump(Path(folder) / "2.xml", newer, timestamp="2021")
        together = concepts(load(first, second))
        assert concepts(load(second, stored=load(first))) == together
        assert concepts(load(first, stored=load(second))) == together


@settings(derandomize=True, max_examples=150, deadline=None)
@given(PAGES)
def test_adding_part_by_part_equals_loading_all_at_once(pages):
    with tempfile.TemporaryDirectory() as folder:
        parts = [dict(list(pages.items())[start::3]) for start in range(3)]
        files = [write_dump(Path(folder) / f"{n}.xml", part) for n, part in enumerate(parts)]
        stored = {}
        for file in files:
            stored = load(file, stored=stored)
        assert concepts(stored) == concepts(load(*files))
        assert concepts(stored) == concepts(load(files[0], stored=stored))


def test_a_large_dump_loads_from_a_script_without_a_main_guard(tmp_path):
    pages = {f"P{n}": f"[[P{(n + 1) % 30}]] " + "word " * 100_000 for n in range(30)}
    path = write_dump(tmp_path / "large.xml", pages)
    script = tmp_path / "script.py"
    script.write_text(
        "import pathlib, sys\n"
        "from clew.loaders.wiki.loader import WikiLoader\n"
        "from clew.reading import Reading\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "print(*(r.edges[0].target for r in WikiLoader([path]).read(Reading(path.parent))))\n"
    )
    run = subprocess.run([sys.executable, script, path], capture_output=True, text=True, check=True)
    with ThreadPoolExecutor(2) as executor:
        records = load(path, executor=executor)
    assert len(records) == 30
    assert run.stdout.split() == [record.edges[0].target for record in records.values()]
    assert run.stderr == ""
