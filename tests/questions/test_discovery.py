import math
import random

import pytest

from clew.errors import InputError, UnknownTopicError
from tests.documents import write_folder

ROWS = """id,topic,year,text
1,sleep,1980,The treatment of insomnia alters melatonin.
2,sleep,1981,The treatment of insomnia was slow. It needed valerian.
3,sleep,1990,"In insomnia, cortisol was high."
4,sleep,1991,The treatment of insomnia failed.
5,metals,1982,The treatment of ulcers with zinc alters melatonin.
6,metals,1983,The treatment of acne needs zinc. They added valerian.
7,metals,1992,"With zinc, cortisol was low."
8,metals,1993,The treatment of colds with zinc failed.
"""


def names(found):
    return [concept.name for concept in found.concepts]


@pytest.fixture
def studies(graph, tmp_path):
    graph.load_text(write_folder(tmp_path, {"studies.csv": ROWS}) / "studies.csv")
    return graph


def test_between_shows_both_sides_and_leaves_out_filler(studies, cli):
    found = studies.between("insomnia", "zinc")
    assert names(found) == ["melatonin", "cortisol"]
    assert [(s.topic, s.documents, s.evidence[0].id) for s in found.concepts[1].sides] == [
        ("insomnia", 1, "3"),
        ("zinc", 1, "7"),
    ]
    assert "valerian" in names(studies.between("insomnia", "zinc", window="document"))
    assert names(studies.between("insomnia", "zinc", after="1983"))[0] == "cortisol"
    assert names(studies.between("insomnia", "zinc", before="1983")) == ["melatonin"]
    assert studies.between("insomnia", "zinc", before="1900").reason
    assert "With zinc, cortisol was low." in cli("between", "insomnia", "zinc").stdout
    assert len(cli("between", "insomnia", "zinc", "--csv").stdout.splitlines()) == 3
    assert cli("discover", "insomnia", "--json").data["concepts"][0]["name"] == "zinc"

    baseline = studies.between("insomnia", "zinc", method="srinivasan")
    assert [c.score for c in baseline.concepts] == [1, 1]


def test_the_baseline_sums_tf_idf_weights(graph, tmp_path):
    folder = write_folder(tmp_path, {"studies.csv": ROWS, "terms.csv": "treatment,Phrase\n"})
    graph.load_text(folder / "studies.csv", terms=folder / "terms.csv")
    baseline = graph.between("insomnia", "zinc", method="srinivasan")
    treatment = 3 * math.log(10 / 6) / math.log(10 / 2)
    assert [c.score for c in baseline.concepts] == pytest.approx([1, 1, treatment], rel=1e-5)


def test_mistakes_are_explained(studies):
    with pytest.raises(UnknownTopicError, match="sleep"):
        studies.between("topic=slep", "zinc")
    for options in ({"before": "May"}, {"window": "page"}, {"types": "Nothing"}, {"k": 0}):
        with pytest.raises(InputError):
            studies.between("insomnia", "zinc", **options)


def test_a_literature_is_a_column_value_a_file_or_a_source(studies, tmp_path):
    links = {"cortisol", "melatonin", "valerian"}
    assert set(names(studies.between("Topic=SLEEP", "topic=metals"))) == links
    files = {
        "one.txt": "They met Anna Berg in Riga. They saw Oslo.",
        "two.txt": "They paid Anna Berg. They took cortisol. It was cortisol.",
    }
    studies.load_text(write_folder(tmp_path / "notes", files))
    assert names(studies.between("one.txt", "file=notes/two.txt")) == ["Anna Berg"]
    (link,) = studies.between("notes", "source=studies").concepts
    assert (link.name, link.sides[0].evidence[0].origin) == ("cortisol", "two.txt")
    assert link.sides[1].documents == 2


@pytest.mark.parametrize("seed", range(3))
def test_discover_puts_a_planted_link_first(graph, tmp_path, seed):
    chance = random.Random(seed)
    syllables = [a + b for a in "bdkmnrtv" for b in "aiou"]
    words = sorted({"".join(chance.choices(syllables, k=3)) + "x" for _ in range(150)})
    chance.shuffle(words)
    start, hidden, links, noise = words[0], words[1], words[2:7], words[7:]
    popularity = [1 / rank for rank in range(1, len(noise) + 1)]
    groups = [chance.choices(noise, popularity, k=3) for _ in range(600)]
    groups += [[start, *chance.choices(noise, popularity, k=2)] for _ in range(15)]
    for end in (start, hidden) * 3:
        groups += [[end, link, *chance.choices(noise, popularity)] for link in links]
    rows = "".join(f"{n},We tested {' and '.join(group)}.\n" for n, group in enumerate(groups))
    graph.load_text(write_folder(tmp_path / "made", {"a.csv": f"id,text\n{rows}"}))
    best = graph.discover(start).concepts[0]
    assert (best.name, best.direct) == (hidden, 0)
    assert {link.name for link in best.links} == set(links)
    assert all(hidden in link.sides[1].evidence[0].text for link in best.links)


def test_in_a_wiki_concepts_meet_through_links(graph, load_pages):
    pages = {
        "Tea": "Tea has [[Caffeine]] and [[Tannin]].",
        "Coffee": "Coffee has [[Caffeine]] and [[Tannin]].",
        "Caffeine": "A stimulant.",
        "Tannin": "It is in [[Oak]].",
        "Oak": "A tree.",
    }
    load_pages(pages)
    links = graph.between("Tea", "Coffee")
    assert set(names(links)) == {"Caffeine", "Tannin"}
    assert [side.evidence[0].origin for side in links.concepts[0].sides] == ["Tea", "Coffee"]
    found = graph.discover("Tea")
    assert [(c.name, c.link_count) for c in found.concepts] == [("Coffee", 2), ("Oak", 1)]
    with pytest.raises(InputError, match="need documents"):
        graph.discover("Tea", before="1990")


def test_one_discovered_concept_comes_with_all_its_links(graph, load_pages):
    links = [f"Link {number}" for number in range(8)]
    pages = {"Tea": " ".join(f"[[{link}]]" for link in links), "Oak": "A tree.", "Elm": "A tree."}
    load_pages(pages | dict.fromkeys(links, "In [[Oak]] and [[Elm]]."))
    assert [len(concept.links) for concept in graph.discover("Tea").concepts] == [5, 5]
    [oak] = graph.discover("Tea", to="Oak").concepts
    assert (oak.name, sorted(link.name for link in oak.links)) == ("Oak", links)
    assert "Link 0 is not among" in graph.discover("Tea", to="Link 0").reason
    with pytest.raises(InputError, match="are one concept, Tea"):
        graph.between("tea", "w:Tea")


def test_in_ontologies_and_networks_concepts_meet_through_facts(graph, tmp_path):
    facts = [("Ada", "Tide"), ("Bo", "Tide"), ("Ada", "Reef"), ("Bo", "Reef"), ("Cy", "Reef")]
    files = {
        "cast.ttl": "@prefix : <http://example.org/> .\n"
        + "".join(f":{person} :playedIn :{film} .\n" for person, film in facts),
        "crew.csv": "source,target,type\n" + "".join(f"{a},{b},played_in\n" for a, b in facts),
    }
    write_folder(tmp_path, files)
    graph.load_rdf(tmp_path / "cast.ttl")
    graph.load_network(tmp_path / "crew.csv")
    for source in ("cast", "crew"):
        assert names(graph.between("Ada", "Bo", sources=source)) == ["Tide", "Reef"]
        found = graph.discover("Ada", sources=source).concepts
        assert [(c.name, c.link_count) for c in found] == [("Bo", 2), ("Cy", 1)]
        assert [side.topic for side in found[1].links[0].sides] == ["Ada", "Cy"]


def test_discover_in_documents_follows_every_link_or_says_that_it_did_not(
    graph, tmp_path, monkeypatch
):
    links = [f"Link{a}{b}" for a in "abcdefghijklmn" for b in "abcdefghijklmn"]
    rows = [f"Then Alpha met {link}." for link in links]
    rows += [f"Then {link} met Far{link[4:]}." for link in links]
    rows += [f"Then {link} met Omega." for link in links[-20:]]
    table = "text\n" + "\n".join(rows)
    terms = ["Alpha", "Omega", *links, *(f"Far{link[4:]}" for link in links)]
    files = write_folder(tmp_path, {"notes.csv": table, "terms.txt": "\n".join(terms)})
    graph.load_text(files / "notes.csv", terms=files / "terms.txt")
    found = graph.discover("Alpha", k=5)
    assert (names(found)[0], found.total, found.truncated) == ("Omega", len(links) + 1, False)
    monkeypatch.setattr("clew.analytics.discovery.MOST_MEETINGS", 0)
    assert graph.discover("Alpha", k=5).truncated
