"""RDF files as people save them, and those that must be refused."""

import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from clew.errors import InputError
from clew.loaders.rdf.loader import RdfLoader
from clew.reading import Reading
from clew.records import BOOKKEEPING
from clew.triples import OWL, RDF
from tests.turtle import PREFIXES


@pytest.fixture
def read(tmp_path_factory, tmp_path):
    def read(content, name="d.ttl", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        reading = Reading(tmp_path_factory.mktemp("scratch"))
        records = RdfLoader([tmp_path / name], **options).read(reading)
        return {record.id: record for record in records if BOOKKEEPING not in record.labels}

    return read


def xml(value, prolog=""):
    return (
        f'{prolog}<rdf:RDF xmlns:rdf="{RDF}" xmlns:e="urn:e:">\n'
        f'<rdf:Description rdf:about="urn:e:a"><e:p>{value}</e:p></rdf:Description>\n</rdf:RDF>'
    )


@pytest.mark.parametrize(
    "content",
    [
        '<urn:e:a> <urn:e:p> "é\\nb" .\r\n'.encode("utf-8-sig"),
        '<urn:e:a> <urn:e:p> "é\\nb" .\r\n'.encode("utf-16"),
        json.dumps({"@id": "urn:e:a", "urn:e:p": "é\nb"}).encode("utf-8-sig"),
        xml("é\r\nb").encode("utf-16"),
        xml("é\nb", '<?xml version="1.0" encoding="ISO-8859-1"?>').encode("latin-1"),
        xml("&e;\nb", "<!DOCTYPE r [<!ENTITY e 'é'>]>"),
    ],
)
def test_encodings_and_misleading_names(read, content):
    assert read(content, "d.ttl")["urn:e:a"].properties["p"] == "é\nb"


def test_embedded_xml_is_canonical(read):
    content = xml("a &amp; <e:b/><br/>").replace("<e:p>", '<e:p rdf:parseType="Literal">')
    wanted = 'a &amp; <e:b xmlns:e="urn:e:"></e:b><br></br>'
    assert read(content)["urn:e:a"].properties["p"] == wanted


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PREFIXES + "\n:a :b :c .\n:a :b .", r"d\.ttl, line 3: .*Turtle"),
        (PREFIXES + ":a :b <<( :a :b :c )>> .", "RDF 1.2 triple term"),
        (xml("x")[:-10], "line 3: the XML is broken or cut short"),
        (xml("x").replace("urn:e:a", "a b"), "line 2: .*Invalid IRI"),
        (xml("&e9;", f'<!DOCTYPE r [<!ENTITY e0 "ha">{BOMB}]>'), "entities expand"),
        (f'<Ontology xmlns="{OWL}" xmlns:rdf="{RDF}"/>', "OWL/XML.*robot convert"),
        ("Prefix(:=<urn:e:>)\nOntology()", "functional syntax.*robot convert"),
        ("Prefix: : <urn:e:>\nOntology: <urn:o>", "Manchester"),
        ("<!DOCTYPE html><html><body/></html>", "not RDF/XML"),
        ('{"name": "x"}', "no triples"),
        ("[Term]\nid: T:1\nnonsense\nand more\n", "line 3: 'nonsense' is not valid OBO"),
    ],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_bad_name_in_the_root_is_refused(read):
    with pytest.raises(InputError, match="the XML is broken"):
        read(xml("a").replace("xmlns:e", "a::e"))


def test_no_entity_is_read_from_another_file(read, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hush")
    (dtd := tmp_path / "e.dtd").write_text('<!ENTITY e "hush">')
    for doctype in (
        f'[<!ENTITY e SYSTEM "{secret.as_uri()}">]',
        f'SYSTEM "{dtd.as_uri()}"',
        f'[<!ENTITY % p SYSTEM "{dtd.as_uri()}"> %p;]',
    ):
        with pytest.raises(InputError, match="reads no entity"):
            read(xml("&e;", f"<!DOCTYPE r {doctype}>"))


def test_contexts_are_fetched_only_when_asked(read, tmp_path):
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    (tmp_path / "c.json").write_text('{"@context": {"p": "urn:e:p"}}')
    (tmp_path / "local.json").write_text(json.dumps({"@context": (tmp_path / "c.json").as_uri()}))
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/"

        def document(context):
            return json.dumps({"@context": context, "@id": "urn:e:a", "p": "x"})

        with pytest.raises(InputError, match=r"c\.json.*`fetch_contexts`"):
            read(document(site + "c.json"))
        assert not requests
        for context in (site + "c.json", "c.json", {"@version": 1.1, "@import": "c.json"}):
            assert read(document(context), fetch_contexts=True)["urn:e:a"].properties["p"] == "x"
        with pytest.raises(InputError, match="may not refer"):
            read(document(site + "local.json"), fetch_contexts=True)
        server.shutdown()


def test_a_large_json_ld_file_reads_alike_in_any_key_order(read, monkeypatch):
    monkeypatch.setattr("clew.loaders.rdf.parsing._LARGE_JSON_BYTES", 0)
    entries = [("@context", {"p": "urn:e:p"}), ("@id", "urn:e:a"), ("p", "x")]
    records = read(json.dumps(dict(entries)))
    assert records["urn:e:a"].properties["p"] == "x"
    assert records == read(json.dumps(dict(entries[::-1])))
    # Streaming needs the type before the id, which only a strict parse notices.
    late_type = [*entries[:2], ("@type", "urn:e:C"), entries[2]]
    assert read(json.dumps(dict(late_type)))["urn:e:a"].properties["p"] == "x"


OBO = """format-version: 1.2

[Term]
id: GO:0000001
name: nucleus
def: "The cell's kernel." []
synonym: "karyon" EXACT []
is_a: GO:0000002
relationship: part_of GO:0000003

[Term]
id: GO:0000004
is_obsolete: true
"""


def test_obo(read):
    records = read(OBO, "d.obo")
    term = records["http://purl.obolibrary.org/obo/GO_0000001"]
    assert (term.properties["name"], term.properties["text"]) == ("nucleus", "The cell's kernel.")
    assert {"karyon", "GO:0000001"} <= set(term.properties["aliases"])
    assert [edge.type for edge in term.edges].count("subClassOf") == 2
    assert "Deprecated" in records["http://purl.obolibrary.org/obo/GO_0000004"].labels
    assert records == read(OBO, "d.obo")


def test_wording_in_the_styles_of_skos_and_mesh(read):
    records = read(
        PREFIXES
        + """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
        @prefix m: <http://id.nlm.nih.gov/mesh/vocab#> .
        :c1 xl:prefLabel [ xl:literalForm "maize"@en ] ; skos:altLabel "corn"@en ;
            skos:definition "A cereal."@en, "Une céréale."@fr .
        :D1 rdfs:label "Aspirin"@en ; m:preferredConcept :M1 .
        :M1 m:scopeNote "An analgesic."@en ; m:term :T1 .
        :T1 m:prefLabel "Acetylsalicylic Acid"@en .
        :Ham rdfs:label "Presunto"@pt ."""
    )
    found = {
        id_[9:]: (r.properties["name"], r.properties["aliases"], r.properties.get("text"))
        for id_, r in records.items()
        if "Concept" in r.labels
    }
    assert found == {
        "c1": ("maize", ["c1", "corn"], "A cereal."),
        "D1": ("Aspirin", ["Acetylsalicylic Acid", "D1"], "An analgesic."),
        "Ham": ("Ham", ["Presunto"], None),
    }


BLANKS = [
    ":a :p [ :q 1 ; :r [ :q 2 ], [ :q 2 ] ] .",
    ":a :p [ :q 1 ] , [ :q 1 ] .",
    f":a :list ( {'0 ' * 30} ) .",
    "_:b1 :next _:b2 . _:b2 :next _:b1 .",
]


def test_blank_ids_do_not_depend_on_position_or_label(read):
    def blank_records(text):
        return {id_: record for id_, record in read(PREFIXES + text).items() if id_[:2] == "_:"}

    before = blank_records("\n".join(BLANKS))
    assert len(before) == 3 + 2 + 30 + 2
    shuffled = "\n".join([":b :p [ :q 1 ] .", *BLANKS[::-1]]).replace("_:b1", "_:genid7")
    after = blank_records(shuffled)
    assert (len(after), before.items() <= after.items()) == (len(before) + 1, True)


@pytest.mark.parametrize("fetch_contexts", [False, True])
@pytest.mark.parametrize(
    ("node", "term"),
    [
        ({"@id": "urn:e:a b", "urn:e:p": 1}, "<urn:e:a b>"),
        ({"urn:e:p q": 1}, "<urn:e:p q>"),
        ({"urn:e:p": {"@list": [{"@id": "urn:e:b c"}]}}, "<urn:e:b c>"),
        ({"@id": "urn:e:g h", "@graph": [{"urn:e:p": 1}]}, "<urn:e:g h>"),
        ({"@id": "_:a/b", "urn:e:p": 1}, "_:a/b"),
        ({"urn:e:p": {"@value": "x", "@language": "en_US"}}, "@en_US"),
    ],
)
def test_json_ld_with_an_invalid_term_is_refused(read, node, term, fetch_contexts):
    content = json.dumps([{"@id": "urn:e:good", "urn:e:p": 1}, node])
    with pytest.raises(InputError, match=f"d.jsonld: .*{term} is not valid"):
        read(content, "d.jsonld", fetch_contexts=fetch_contexts)


def test_a_key_that_json_ld_does_not_define_is_no_fault(read):
    content = json.dumps({"@id": "urn:e:a", "urn:e:p": 1, "my note": "x"})
    assert read(content, "d.jsonld")["urn:e:a"].properties["p"] == 1
