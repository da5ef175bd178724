"""OBO as releases write it, and the syntaxes in which a bad line costs only itself."""

import random

import pytest

from clew.errors import InputError
from clew.loaders.rdf.parsing import ParseOptions, RdfFile
from clew.reading import FileLog
from clew.triples import OBO, OWL, RDF, Literal, local_name


@pytest.fixture
def read(tmp_path):
    def read(content, name="toy.obo"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        file = RdfFile(tmp_path / name, ParseOptions(), tmp_path, FileLog(name))
        return {statement[:3] for statement in file.statements(lambda _: "_:b")}, file.log

    return read


def term(lines, header="format-version: 1.2"):
    return f"{header}\n\n[Term]\nid: T:1\n{lines}\nname: salt\n"


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        ('exact_synonym: "halite" [X:1]', 'synonym: "halite" EXACT [X:1]'),
        ('broad_synonym: "mineral"', 'synonym: "mineral" BROAD []'),
        ('synonym: "halite" []', 'synonym: "halite" RELATED []'),
        ('synonym: "halite" exact abbr ! a note', 'synonym: "halite" EXACT abbr []'),
        ("synonym: halite", 'synonym: "halite" RELATED []'),
        ('def: "A "rock" salt ! yes." [X:1, X:2]', r'def: "A \"rock\" salt ! yes." [X:1, X:2]'),
        ('def: "Salty."', 'def: "Salty." []'),
        ('def: "Salty. []', 'def: "Salty." []'),
        ('xref_analog: X:1 "one"', 'xref: X:1 "one"'),
        ("use_term: T:2", "consider: T:2"),
        ("is_obsolete: TRUE", "is_obsolete: true"),
        ("comment: 2-{[a]b}c", r"comment: 2-\{[a]b\}c"),
        ("relationship: r T:2 {cardinality=0}", 'relationship: r T:2 {cardinality="0"}'),
        ('property_value: mass "58"', 'property_value: mass "58" xsd:string'),
        ('created_in: "beta"', 'property_value: created_in "beta" xsd:string'),
        ("! a comment\n\n  is_a : T:2\ncomment:", "is_a: T:2"),
    ],
)
def test_a_loose_line_reads_as_its_strict_form(read, loose, strict):
    triples, log = read(term(loose))
    assert (triples, log.faults) == (read(term(strict))[0], [])


@pytest.mark.parametrize(
    ("line", "predicate", "text"),
    [
        ('xref: MINERAL INDEX:4471 "catalogue number"', "hasDbXref", "MINERAL INDEX:4471"),
        (r"xref: http://e.org/Category\:Salt", "hasDbXref", "http://e.org/Category:Salt"),
        ('def: "Salty." [TAO:Bird and Mabee 2003]', "hasDbXref", "TAO:Bird and Mabee 2003"),
        ("creation_date: 3 May 2009", "creation_date", "3 May 2009"),
        ("namespace: table salts", "hasOBONamespace", "table_salts"),
    ],
)
def test_free_text_is_kept(read, line, predicate, text):
    assert (predicate, Literal(text)) in {(local_name(p), o) for _, p, o in read(term(line))[0]}


@pytest.mark.parametrize(
    "line", ["nonsense", "is_a: T:2 T:3", "relationship: r", 'is_a: T:2 {cardinality="x"}', "[Term"]
)
def test_a_bad_line_of_obo_costs_itself(read, line):
    triples, log = read(term(line))
    assert (triples, log.faults) == (read(term(""))[0], [f"line 5: {line!r} is not valid OBO"])


def test_loose_headers_stanzas_and_instances(read, capfd):
    header = 'date: 2019:10:17\nsubsetdef: my slim "S"\nontology: a\nontology: b\nowl-axioms: Pre('
    rest = "[Term\nid: T:2\nis_a: T:a<b>\n[Term]\nname: no id\n[Note]\nid: N:1\n"
    instance = "[Instance]\nname: grain\nid: T:3\ninstance_of: T:1\nrelationship: near T:4\n"
    triples, log = read(term("subset: my slim", header) + rest + instance)
    assert {(s, local_name(p), o) for s, p, o in triples} >= {
        (OBO + "T_1", "inSubset", OBO + "a#my_slim"),
        (OBO + "T_2", "subClassOf", OBO + "T_a%3Cb%3E"),
        (OBO + "T_3", "type", OBO + "T_1"),
        (OBO + "T_3", "near", OBO + "T_4"),
    }
    assert (OBO + "T_3", RDF + "type", OWL + "Class") not in triples
    assert (log.fault_count, log.omission_count, capfd.readouterr().err) == (2, 2, "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_obo_from_windows(read, encoding):
    text = term("comment: Sel de mer, séché")
    assert read(text.replace("\n", "\r\n").encode(encoding), "toy.txt")[0] == read(text)[0]


def test_an_empty_file_named_obo_holds_nothing(read):
    assert read("")[0] == set()


def test_no_damage_to_one_line_of_obo_costs_another(read):
    lines = [
        'def: "Salty." [X:1 "x"] {a="b"}', "relationship: r T:2 ! c", 'xref: X:1 "x"',
        'property_value: p "1" xsd:integer', 'synonym: "s" EXACT t []', "is_a: T:2",
    ]  # fmt: skip
    rng, wanted = random.Random(1), read(term(""))[0]
    for _ in range(300):
        line = list(rng.choice(lines))
        for _ in range(2):
            line[rng.randrange(len(line))] = rng.choice(["", *'"\\{}[]!:,=<&%# é\t\x01'])
        assert wanted <= read(term("".join(line)))[0], "".join(line)


@pytest.mark.parametrize(("name", "graph"), [("d.nt", ""), ("d.nq", "<urn:g> "), ("d.txt", "")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_bad_line_of_triples_costs_itself(read, name, graph, encoding):
    lines = [f'<urn:s{n}> <urn:p> "é" {graph}.' for n in range(4000)]
    lines[1], lines[3500] = '<urn:a b> <urn:p> "x" .', '<urn:a> <urn:p> "no end"'
    triples, log = read("\r\n".join(lines).encode(encoding), name)
    assert (len(triples), log.read_as) == (3998, "3,998 triples")
    assert [fault.partition(":")[0] for fault in log.faults] == ["line 2", "line 3501"]


def test_triples_of_which_most_are_bad_are_refused(read):
    with pytest.raises(InputError, match=r"d\.nt, line 1: .* 1 more .*read as N-Triples"):
        read("@prefix : <urn:> .\n:a :b :c .\n<urn:a> <urn:b> <urn:c> .", "d.nt")


@pytest.mark.parametrize(
    "content",
    ["<urn:a> a <urn:b> .", "<urn:a> <urn:b> 1 .", "<a> <b> <c> .", "<urn:a> <urn:b> <urn:c> ;\n.",
     '<urn:a> <urn:b> """c""" .', '<urn:a> <urn:b> "c", "d" .', "<urn:a> <urn:b> [] ."],
)  # fmt: skip
def test_turtle_with_no_suffix_is_not_taken_for_bad_triples(read, content):
    triples, log = read(f"<urn:x> <urn:y> <urn:z> .\n{content}", "download")
    assert (len(triples) > 1, log.faults) == (True, [])
