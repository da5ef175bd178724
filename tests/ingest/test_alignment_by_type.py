"""Joining namesakes without text, where two types list the same things."""

from itertools import product

import pandas
import pytest

from clew.analytics.alignment.overlap import exceeds_chance, is_telling, placeholders
from clew.analytics.alignment.type_names import ConceptTypes, Likeness, type_pair
from tests.turtle import PREFIXES

DRUGS = ["Aspirin", "Ibuprofen", "Warfarin", "Metformin", "Naproxen"]
MORE_DRUGS = [
    "Atenolol",
    "Baclofen",
    "Cefalexin",
    "Digoxin",
    "Enalapril",
    "Furosemide",
    "Gabapentin",
]
TITLES = """Dune, Emma, Jaws, Dracula, The Road, Little Women, The Help, Life of Pi, Gone Girl,
    Room, Misery, Carrie, Solaris, The Firm""".replace("\n   ", "").split(", ")
COMMON = ["John Smith", "Mary Jones", "David Brown", "Wei Zhang"]


@pytest.fixture
def load(graph):
    """A network of these names in one type. Each links to the next, or to a vertex of its own."""

    def load(source, names, type_, *, is_ring=False, **columns):
        ids = [f"{source}{number}" for number in range(len(names))]
        ends = [*ids[1:], ids[0]] if is_ring else [f"{id_}x" for id_ in ids]
        vertices = pandas.DataFrame({"id": ids, "name": names, "type": type_, **columns})
        edges = pandas.DataFrame({"source": ids, "target": ends})
        return graph.load_network(vertices=vertices, edges=edges, name=source).alignment.added

    return load


def types(own, other):
    return type_pair(*(ConceptTypes(name, (name,), ()) for name in (own, other)))


def are_joined(own, other, own_type, other_type):
    pair, shared = types(own_type, other_type), {*own} & {*other}
    shared -= placeholders(shared)
    return bool(
        pair
        and is_telling(shared, pair, "en")
        and exceeds_chance(len(shared), {*own}, {*other}, pair.likeness)
    )


def test_two_networks_meet_in_their_drugs(graph, load):
    load("a", [*DRUGS, "Codeine", "Codeine"], "Compound")
    assert load("b", [name.upper() for name in [*DRUGS, "Codeine"]], "drugs") == len(DRUGS)
    (crossing,) = (hop for hop in graph.chains("a0x", "b0x").chains[0].hops if hop.crossing)
    assert "types drugs and Compound" in crossing.evidence[0].text
    graph.mark_different("a:a0", "b:b0")
    assert graph.align().shared[0].concepts == len(DRUGS) - 1


def test_a_network_meets_the_instances_and_subclasses_of_a_class(graph, load, tmp_path):
    load("a", DRUGS, "Drug")
    triples = [f":{name} a :Analgesic ." for name in DRUGS[:2]]
    triples += [f":{name} rdfs:subClassOf :Drug ." for name in ["Analgesic", *DRUGS[2:]]]
    (tmp_path / "o.ttl").write_text(PREFIXES + "\n".join(triples))
    assert graph.load_rdf(tmp_path / "o.ttl").alignment.added == len(DRUGS)


def test_two_texts_decide_for_themselves(load):
    load("a", DRUGS, "Drug", text=["A tablet.", *[None] * 4])
    assert load("b", DRUGS, "Drug", text="A racehorse.") == len(DRUGS) - 1


@pytest.mark.parametrize(
    ("names", "own", "other"),
    [([f"n{number}" for number in range(10, 16)], "Router", "Router"), (TITLES, "Film", "Book")],
)
def test_like_neighbours_join_no_placeholders_and_no_other_types(load, names, own, other):
    load("a", names, own, is_ring=True)
    assert load("b", names, other, is_ring=True) == 0


@pytest.mark.parametrize(
    "names",
    [
        ["1", "2", "3"],
        ["n1", "n2"],
        ["A", "B", "C"],
        ["AB", "CD", "EF"],
        ["GeneA", "GeneB", "GeneC"],
        ["Phase I", "Phase II", "Phase III"],
        ["user1", "user2", "item1", "item2", "shop1", "shop2"],
        [f"{stem} {number}" for stem in [*DRUGS, *MORE_DRUGS] for number in range(9)],
        ["Alice", "Bob", "Carol", "Dave", "Eve"],
        COMMON,
    ],
    ids=lambda names: names[0],
)
def test_names_that_unrelated_data_has_too_are_no_evidence(names):
    assert not are_joined(names, names, "Station", "Station")


def test_a_small_family_of_numbered_names_goes_with_the_others():
    genes = {"BRCA1", "BRCA2", "TP53", "EGFR", "KRAS"}
    assert placeholders(genes) == set()
    assert are_joined(genes, genes, "Gene", "genes")


def test_people_need_more_names_than_chance_gives():
    given = [
        "Anna",
        "Ben",
        "Carl",
        "Dora",
        "Emil",
        "Fay",
        "Gus",
        "Hana",
        "Ivo",
        "Jill",
        "Kurt",
        "Lena",
        "Max",
        "Nora",
        "Otto",
    ]
    family = [
        "Holm",
        "Berg",
        "Lund",
        "Marsh",
        "Pike",
        "Venn",
        "Roth",
        "Kemp",
        "Sand",
        "Falk",
        "Moor",
        "Nagel",
        "Ochs",
        "Pohl",
        "Rehm",
    ]
    people = [f"{a} {b}" for a, b in zip(given, family, strict=True)]
    assert are_joined(people, people, "Actor", "Person")
    assert not are_joined([*COMMON, *people[:5]], [*COMMON, *people[5:]], "Person", "Person")
    everyone = [f"{a} {b}" for a, b in product(given, family)]
    assert not are_joined(everyone[::2], everyone[:150], "Person", "Person")


def test_a_few_shared_names_in_large_types_are_not_enough():
    own, other = ([*DRUGS, *(f"{s}{number}" for number in range(99))] for s in ("left", "right"))
    assert not are_joined(own, other, "Drug", "Drug")


def test_unlike_type_names_need_many_technical_terms():
    assert are_joined(DRUGS + MORE_DRUGS, DRUGS + MORE_DRUGS, "Drug", "Ligand")
    assert not are_joined(DRUGS, DRUGS, "Drug", "Ligand")
    assert not are_joined(TITLES, TITLES, "Film", "Story")


def test_how_type_names_compare():
    assert types("side_effects", "SideEffect").likeness is Likeness.SAME
    assert types("Chemical Compound", "drug").likeness is Likeness.SYNONYMS
    assert types("Vertex", "Vertex").likeness is Likeness.UNKNOWN
    film, book = (ConceptTypes(name, (name,), ("Work",)) for name in ("Film", "Book"))
    assert type_pair(film, book) is None
