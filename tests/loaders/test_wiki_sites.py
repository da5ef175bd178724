"""What differs between wikis: namespaces, scripts, first letters and subpages."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.errors import InputError
from clew.inputs import Inputs
from clew.loaders.wiki import dump
from clew.loaders.wiki.loader import WikiLoader
from clew.loaders.wiki.site import SiteInfo, Titles
from clew.loaders.wiki.wikitext import parse
from clew.reading import Reading
from tests.dumps import FOOTER, NAMESPACES, header, page, write_dump
from tests.loaders.test_wiki import concepts, edges, load

OWN = NAMESPACES | {12: "Help", 100: "Portal", 118: "Draft", 130: "Lore", 131: "Lore talk"}
OWN |= {132: "FAQ", 828: "Modul"}
SAGA = {
    "Start": "[[lore:queen_Orla|Orla]] [[faq:Salt]] [[Help:Maps]] [[Portal:Sea]] [[Road]]",
    "Lore:Queen Orla": "[[Lore:Salt Road]] [[Category:Queens]]",
    "Lore:Salt Road": "[[Start]]",
    "Road": "#REDIRECT [[Lore:Salt Road]]",
    "FAQ:Salt": "",
    **dict.fromkeys(["Help:Maps", "Portal:Sea", "Draft:A", "Lore talk:A", "Modul:A"], "[[Start]]"),
}


@pytest.fixture
def wiki(tmp_path):
    return lambda pages, **site: load(write_dump(tmp_path / "wiki.xml", pages, **site))


def read(path, *namespaces, options=None):
    inputs = Inputs([str(path.resolve())], options={} if options is None else options)
    with tempfile.TemporaryDirectory() as scratch:
        reading = Reading(Path(scratch), inputs)
        records = WikiLoader([path], namespaces=namespaces).read(reading)
        return concepts({record.id: record for record in records}), reading.logs[0]


def test_a_wikis_own_namespaces_hold_articles_and_the_rest_are_counted(tmp_path):
    records, log = read(write_dump(tmp_path / "w.xml", SAGA, namespaces=OWN))
    assert edges(records) == {
        *(("Start", target) for target in ("Lore:Queen Orla", "FAQ:Salt", "Lore:Salt Road")),
        ("Lore:Queen Orla", "Lore:Salt Road"),
        ("Lore:Salt Road", "Start"),
    }
    assert records["Lore:Salt Road"].properties["namespace"] == "Lore"
    assert log.read_as.startswith("4 articles (2 in Lore, 1 in FAQ), 1 redirect and 0 category")
    assert [line.split()[5] for line in log.omissions] == [
        "Help:", "Portal:", "Draft:", "Lore", "Modul:",
    ]  # fmt: skip
    assert ["namespaces" in line for line in log.omissions] == [True, True, True, False, True]


@pytest.mark.parametrize(
    ("site", "loaded"),
    [
        ({"dbname": "eswiki", "language": "es"}, {"Anexo:A"}),
        ({"base": "https://es.wikipedia.org/wiki/Portada"}, {"Anexo:A"}),
        ({"dbname": "rpgwiki"}, {"Anexo:A", "Taller:A"}),
    ],
)
def test_wikimedias_namespaces_are_content_only_if_known(wiki, site, loaded):
    names = {100: "Portail", 104: "Anexo", 106: "Taller"}
    assert set(wiki({f"{n}:A": "" for n in names.values()}, namespaces=names, **site)) == loaded


@pytest.mark.parametrize("chosen", ["Help", "help:", "12", 12])
def test_a_chosen_namespace_is_loaded_and_remembered(tmp_path, chosen):
    path, options = write_dump(tmp_path / "w.xml", SAGA, namespaces=OWN), {}
    records, _ = read(path, chosen, options=options)
    assert {("Start", "Help:Maps"), ("Help:Maps", "Start")} <= edges(records)
    assert read(path, options=options)[0] == records
    assert set(read(path, "Portal", options=options)[0]) == {*records, "Portal:Sea"}


@pytest.mark.parametrize("chosen", ["Lord", "77", "Special"])
def test_an_unknown_namespace_is_refused(tmp_path, chosen):
    with pytest.raises(InputError, match=rf"no namespace '{chosen}'.*Lore \(130\)"):
        read(write_dump(tmp_path / "w.xml", SAGA, namespaces=OWN), chosen)


def test_a_bad_page_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(dump, "MAX_PAGE_BYTES", 1 << 20)
    data = page("Data", "{}").replace("<text", "<model>json</model><text")
    bad = page("Long", "a" * (4 << 20)) + page("Odd", "").replace("<ns>0", "<ns>x")
    good = page("Kelp", "[[Cod]] [[Long]]") + page("Cod", "")
    (path := tmp_path / "w.xml").write_text(header() + bad + data + good + FOOTER)
    records, log = read(path)
    assert (set(records), edges(records)) == ({"Kelp", "Cod"}, {("Kelp", "Cod")})
    assert [fault.split("'")[1] for fault in log.faults] == ["Long", "Odd"]
    assert log.omissions == ["1 page in json: only wikitext is read"]


@pytest.mark.parametrize(
    ("language", "wikitext", "text"),
    [
        ("zh", "港口使用-{zh-hans:软件;zh-hant:軟體;}-管理船只。", "港口使用软件管理船只。"),
        ("zh", "-{zh-tw:軟體; zh-cn:软件}-", "软件"),
        ("zh-tw", "-{zh-hans:软件;zh-hant:軟體}-", "軟體"),
        ("zh", "为-{船}-指引-{}-方向", "为船指引方向"),
        ("zh", "甲-{H|zh-cn:乙;zh-tw:丙}--{T|丁}--{-|zh-cn:乙}-戊", "甲戊"),
        ("zh", "-{A|zh-hk:乙;zh-tw:丙}-", "丙"),
        ("zh", "-{R|zh-cn:乙}-", "zh-cn:乙"),
        ("zh", "-{zh-hans;zh-hant|乙}-", "乙"),
        ("zh", "-{A|巨集=>zh-cn:宏;}-", "宏"),
        ("zh", "-{zh-cn:a;b &amp;;zh-tw:c}-", "a;b &"),
        ("zh", "-{Note: a}-", "Note: a"),
        ("zh", "-{zh-cn:[[乙|-{丙}-]];zh-tw:[[丁]]}-", "丙"),
        ("zh", "-{{{lang|en|Kelp}}}-", "Kelp"),
        ("zh", "1-{{lang|en|2}}-3 -{zh-cn:{{lang|en|4}}-5;zh-tw:6}-", "1-2-3 4-5"),
        ("zh", "{{lang|en|-{R|Kelp}-}}", "Kelp"),
        ("zh", "甲<nowiki>-{乙}-</nowiki>-{丙", "甲-{乙}--{丙"),
        ("sr", "Фирма -{Microsoft}- и -{sr-el:Beč;sr-ec:Беч}-", "Фирма Microsoft и Беч"),
        ("en", "a-{1}-b", "a-{1}-b"),
    ],
)
def test_variant_markup(language, wikitext, text):
    assert parse(wikitext, "Page", Titles(SiteInfo(language=language))).text == text


@pytest.mark.parametrize(
    ("language", "link", "titles", "found"),
    [
        ("zh", "燈塔", ["灯塔"], True),
        ("zh", "灯塔", ["燈塔"], True),
        ("zh", "燈塔", ["燈塔", "灯塔"], True),
        ("zh", "軟體", ["软件"], True),
        ("zh", "软件", ["軟體"], True),
        ("zh", "程序", ["进程"], False),
        ("ja", "燈塔", ["灯塔"], False),
        ("sr", "ljubav", ["Љубав"], True),
        ("sr", "Ниш", ["Niš"], True),
        ("tr", "ilaç", ["İlaç", "Ilaç"], True),
        ("tr", "ırmak", ["Irmak"], True),
        ("az", "il", ["İl"], True),
        ("kk", "ilim", ["İlim"], True),
        ("kk", "iPod", ["IPod"], True),
        ("de", "igel", ["Igel", "İgel"], True),
        ("de", "ß", ["ß", "SS"], True),
        ("ka", "თბილისი", ["თბილისი"], True),
    ],
)
def test_a_link_finds_its_page_as_the_wiki_does(wiki, language, link, titles, found):
    records = wiki({"0": f"[[{link}]]", **dict.fromkeys(titles, "")}, language=language)
    assert edges(records) == ({("0", titles[0])} if found else set())


@pytest.mark.parametrize(
    ("language", "category", "file"),
    [("sr", "Kategorija", "Slika"), ("zh", "分类", "檔案"), ("zh-cn", "分類", "图像"),
     ("ja", "カテゴリ", "画像"), ("nb", "Kategori", "Bilde"), ("uk", "Категория", "Зображення")],
)  # fmt: skip
def test_aliases_of_namespaces(wiki, language, category, file):
    records = wiki({"A": f"Text[[{file}:Map.pdf|thumb|x]][[{category}:Sea]]"}, language=language)
    assert edges(records, "IN_CATEGORY") == {("A", "Category:Sea")}
    assert records["A"].properties["text"] == "Text"


def test_a_category_in_the_other_script(wiki):
    records = wiki({"A": "[[分類:燈塔]]", "Category:灯塔": ""}, language="zh")
    assert edges(records, "IN_CATEGORY") == {("A", "Category:灯塔")}


def test_subpages(wiki):
    pages = {
        "Book": "[[/Soup/]], [[/Other#Top|more]], [[/etc/fstab]], [[../Above]]",
        "Book/Soup": "[[../Other]], [[../]], [[/Leek]]",
        "Book/Soup/Leek": "[[../../Other/]]",
        **dict.fromkeys(["Book/Other", "/etc/fstab", "Above"], ""),
    }
    records = wiki(pages)
    found = [[(e.properties["anchor"], e.target) for e in records[t].edges] for t in pages]
    assert found[:3] == [
        [("Soup", "Book/Soup"), ("more", "Book/Other"), ("/etc/fstab", "/etc/fstab")],
        [("Book/Other", "Book/Other"), ("Book", "Book"), ("/Leek", "Book/Soup/Leek")],
        [("Other", "Book/Other")],
    ]
    on_wikipedia = wiki({"A": "[[/e/]]", "/e/": ""}, dbname="enwiki")
    assert on_wikipedia["A"].edges[0].properties["anchor"] == "/e/"


TITLES = ["灯", "燈", "灯/塔", "Lore:灯", "Lore:燈", "Category:灯", "Category:燈"]
LINKS = st.sampled_from([*TITLES, "/塔/", "../"]).map("[[{}]]".format)
TEXTS = st.lists(LINKS, max_size=5).map(" ".join) | st.just("#REDIRECT [[灯]]")
PAGES = st.dictionaries(st.sampled_from(TITLES), TEXTS, min_size=1)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(PAGES, PAGES)
def test_adding_pages_equals_loading_all_at_once(pages, newer):
    with tempfile.TemporaryDirectory() as folder:
        site = {"language": "zh", "namespaces": OWN}
        first = write_dump(Path(folder) / "1.xml", pages, timestamp="2020", **site)
        second = write_dump(Path(folder) / "2.xml", newer, timestamp="2021", **site)
        assert concepts(load(second, stored=load(first))) == concepts(load(first, second))
