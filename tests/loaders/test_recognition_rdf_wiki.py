"""Telling RDF and wiki dumps from other files by their start."""

import bz2
import gzip
import lzma

import pytest

from clew.loaders.rdf.recognition import is_rdf
from clew.loaders.wiki.recognition import is_dump

NAMESPACE = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
RDF = {
    "turtle": "# Cats\n@prefix : <http://e/> .\n:a :b :c .",
    "sparql style": "PREFIX e: <http://e/>\ne:a e:b e:c .",
    "ntriples": '<http://e/a> <http://e/b> "c" .',
    "nquads": "_:a <http://e/b> <http://e/c> <http://e/g> .",
    "trig": "<http://e/g> { <http://e/a> <http://e/b> 1 }",
    "rdfxml": f'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "a>b">]><rdf:RDF {NAMESPACE}/>',
    "one element": f'<Cat xmlns="http://e/" {NAMESPACE} rdf:about="http://e/a"/>',
    "jsonld": '{"@id": "a", "@context": {"@vocab": "http://e/"}}',
    "expanded": '[{"@id": "http://e/a", "http://e/b": [{"@value": 1}]}]',
    "obo": "format-version: 1.2\n",
    "obo with another header": "ontology: toy\n\n[Term]\nid: T:1\n",
}
DUMP = '<?xml version="1.0"?>\n<!-- Export -->\n<mediawiki xml:lang="en"></mediawiki>'
OTHER = {
    "empty": "",
    "prose": "# Notes\nBase <b>camp</b> is near <http://e/a>.\nontology: a word",
    "html": f"<!DOCTYPE html><html {NAMESPACE}><p>@prefix</p></html>",
    "svg": f'<svg xmlns="http://www.w3.org/2000/svg" {NAMESPACE}><rdf:RDF/></svg>',
    "xml": "<notes><mediawiki/></notes>",
    "json": '{"nodes": [{"id": 1, "page": {"@context": "http://schema.org"}}]}',
    "csv": "source,target\n<http://e/a>,<http://e/b>\n",
}
SAVED = [
    str.encode,
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: gzip.compress(text.encode("utf-16")),
    lambda text: bz2.compress(text.encode()),
    lambda text: lzma.compress(text.encode()),
]


@pytest.mark.parametrize("name", [*RDF, "dump", *OTHER])
def test_the_content_tells_the_kind(tmp_path, name):
    path = tmp_path / "download.txt"
    for save in SAVED:
        path.write_bytes(save((RDF | OTHER | {"dump": DUMP})[name]))
        assert (is_rdf(path), is_dump(path)) == (name in RDF, name == "dump")


def test_a_suffix_of_rdf_counts_unless_a_web_page_has_it(tmp_path):
    path = tmp_path / "cats.TTL.gz"
    path.write_bytes(gzip.compress(b":a :b :c ."))
    assert is_rdf(path)
    path.write_text(OTHER["html"])
    assert not is_rdf(path)


def test_what_cannot_be_read_is_neither(tmp_path):
    for number, content in enumerate([b"\x1f\x8b\x08", b"BZh9", b"\xfd7zXZ\x00..", b"\xff\xfe\0"]):
        (tmp_path / str(number)).write_bytes(content)
    for path in (*tmp_path.iterdir(), tmp_path, tmp_path / "missing"):
        assert not (is_rdf(path) or is_dump(path))
