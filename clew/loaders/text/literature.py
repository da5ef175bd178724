"""Exports of bibliographic databases: PubMed's two, RIS, Web of Science's, EndNote's and BibTeX."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from clew.identity import DOI_PREFIX
from clew.loaders.tables import read_text
from clew.loaders.text.document import Document, Passage, iso_date, titled
from clew.loaders.xml_elements import read_elements
from clew.reading import FileLog

EXPORT_SUFFIXES = (".nbib", ".medline", ".ris", ".ciw", ".enw")
_PUBMED_RECORDS = ("PubmedArticle", "PubmedBookArticle")
PUBMED_ROOTS = ("PubmedArticleSet", *_PUBMED_RECORDS)

_Fields = Mapping[str, Sequence[str]]
"""The values of a record under each of: title, abstract, authors, journal, date, doi, pmid, url,
keywords and mesh."""


class _Tagged(NamedTuple):
    """A format with a tag before each field."""

    start: re.Pattern[str]
    tag: re.Pattern[str]
    first_tag: str
    tags: Mapping[str, str]
    """Those of each field, best first."""


_WEB_OF_SCIENCE = "Web of Science"
_TAGGED = {
    "PubMed": _Tagged(
        re.compile(r"\s*PMID- "),
        re.compile(r"\n([A-Z]{2,4}) {0,2}- "),
        "PMID",
        {"title": "TI BTI", "abstract": "AB OAB", "authors": "AU", "journal": "JT", "date": "DP"}
        | {"doi": "AID LID", "pmid": "PMID", "mesh": "MH"},
    ),
    "RIS": _Tagged(
        # Some databases write a few lines of their own above the first record.
        re.compile(r"(?:.{0,200}\n){0,10}?TY {1,2}- \w.{0,40}\s+[A-Z][A-Z\d] {1,2}-"),
        re.compile(r"\n([A-Z][A-Z\d])\s{1,2}-(?!\S)"),
        "TY",
        {"title": "TI T1 CT BT", "abstract": "AB N2", "authors": "AU A1", "journal": "JF JO T2 JA"}
        | {"date": "DA PY Y1", "doi": "DO DI M3 UR L3", "url": "UR", "keywords": "KW"},
    ),
    _WEB_OF_SCIENCE: _Tagged(
        re.compile(r"\s*FN .{0,100}\s+VR \d"),
        re.compile(r"\n([A-Z][A-Z\d])(?!\S)"),
        "PT",
        {"title": "TI", "abstract": "AB", "authors": "AF AU", "journal": "SO", "date": "PY"}
        | {"doi": "DI", "keywords": "DE"},
    ),
    "EndNote": _Tagged(
        re.compile(r"\s*%0 [A-Z].{0,40}\s+%\S "),
        re.compile(r"\n%(\S)"),
        "0",
        {"title": "T", "abstract": "X", "authors": "A", "journal": "J B", "date": "D"}
        | {"doi": "R U", "url": "U", "keywords": "K"},
    ),
}
_PUBMED_PATHS = {
    "title": "*/Article/ArticleTitle | BookDocument/ArticleTitle | BookDocument/Book/BookTitle",
    "abstract": "(*/Article | BookDocument)/Abstract/AbstractText",
    "journal": "*/Article/Journal/Title",
    "doi": "*/ArticleIdList/ArticleId[@IdType='doi'] | */Article/ELocationID[@EIdType='doi']",
    "pmid": "*/PMID",
    "mesh": "*/MeshHeadingList/MeshHeading/DescriptorName",
}
_PUBMED_URL = "https://pubmed.ncbi.nlm.nih.gov/{}/"
_DOI = re.compile(rf"(?i)(?:^|doi\.org/|doi: ?)({DOI_PREFIX}\S+)")
_BIBTEX_START = re.compile(r"(?:\s*+%.*+)*+\s*@[a-zA-Z]+\{[^\s,]*,")
_UNESCAPED = re.compile(r"(\$[^$\s]{0,40}[\\^_][^$%]{0,40}\$)|(?<!\\)[%&#$_]|(?<= )~")
"""A formula, or a sign that TeX would not show."""
_SIGNS = {"textless": "<", "textgreater": ">"}


def export_format(text: str) -> str | None:
    return next((name for name, tagged in _TAGGED.items() if tagged.start.match(text)), None)


def documents_of_export(text: str, format_: str, log: FileLog) -> Iterator[Document]:
    tags = {name: own.split() for name, own in _TAGGED[format_].tags.items()}
    for number, record in enumerate(_tagged_records(text, _TAGGED[format_]), 1):
        fields = {}
        for name, own in tags.items():
            given = [record[tag] for tag in own if tag in record]
            # A DOI may stand under any of its tags, and a date may lack the year.
            values = [*chain(*given)] if name in ("doi", "date") else next(iter(given), [])
            if name == "keywords" or (name, format_) == ("authors", _WEB_OF_SCIENCE):
                values = [line for value in values for line in value.splitlines()]
            fields[name] = [" ".join(value.split()) for value in values]
        yield from _documents(fields, f"record {number}", log)


def _tagged_records(text: str, tagged: _Tagged) -> Iterator[dict[str, list[str]]]:
    """A line without a tag goes on with the field above it."""
    parts = tagged.tag.split("\n" + "\n".join(text.lstrip().splitlines()))
    record: dict[str, list[str]] | None = None
    for tag, value in zip(parts[1::2], parts[2::2], strict=True):
        if tag == tagged.first_tag or (record and "ER" in record and tag != "EF"):
            if record:
                yield record
            record = defaultdict(list)
        if record is not None and (tag == "ER" or not value.isspace()):
            record[tag].append(value)
    if record:
        yield record


def read_pubmed_xml(path: Path, log: FileLog) -> Iterator[Document]:
    paths = {name: etree.XPath(own) for name, own in _PUBMED_PATHS.items()}
    for record in read_elements(path, _PUBMED_RECORDS):
        yield from _documents(_xml_fields(record, paths), f"line {record.sourceline}", log)


def _xml_fields(record: Any, paths: Mapping[str, Any]) -> _Fields:
    def text(element: Any) -> str:
        return " ".join("".join(element.itertext()).split())

    fields = {name: list(map(text, find(record))) for name, find in paths.items()}
    # A chapter's own title follows that of its book.
    fields["title"] = fields["title"][-1:]
    fields["abstract"] = fields["abstract"] or list(map(text, record.iter("AbstractText")))
    fields["authors"] = [
        " ".join(map(text, author.iterchildren("LastName", "Initials", "CollectiveName")))
        for author in record.iterfind(".//AuthorList/Author")
    ]
    fields["date"] = [_date_of([text(part) for part in own]) for own in record.iter("PubDate")]
    return fields


def _date_of(parts: list[str]) -> str:
    return ("-" if all(map(str.isdecimal, parts)) else " ").join(parts)


def starts_bibtex(start: str) -> bool:
    return bool(_BIBTEX_START.match(start))


def read_bibtex(path: Path, log: FileLog) -> Iterator[Document]:
    # They would slow the start of every load.
    from bibtexparser.entrypoint import parse_string
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    macros = get_default_latex_context_db()
    macros.add_context_category("signs", [MacroTextSpec(*sign) for sign in _SIGNS.items()])
    converter = LatexNodes2Text(macros)

    def escaped(found: re.Match[str]) -> str:
        return found[1] or (r"\textasciitilde{}" if found[0] == "~" else f"\\{found[0]}")

    def plain(value: str) -> str:
        # Exports leave these signs as they are, and TeX would drop the text after a per cent.
        if "\\" in value or "{" in value:
            value = converter.latex_to_text(_UNESCAPED.sub(escaped, value))
        return " ".join(value.split())

    library: Any = parse_string(read_text(path))
    entries = list(library.entries)
    for block in library.failed_blocks:
        # A key that is repeated does no harm here.
        if hasattr(block.ignore_error_block, "fields"):
            entries.append(block.ignore_error_block)
        else:
            log.skip(f"line {block.start_line + 1}", "the entry has an open brace or lacks a comma")
    log.require_most(path, len(entries))
    for entry in entries:
        given = defaultdict(str, {own.key.lower(): str(own.value) for own in entry.fields})
        given["journal"] = given["journal"] or given["journaltitle"] or given["booktitle"]
        fields = {name: [plain(given[name])] for name in ("title", "abstract", "journal")}
        fields["authors"] = [plain(name) for name in re.split(r"\sand\s", given["author"])]
        fields["keywords"] = [plain(word) for word in re.split("[,;]", given["keywords"])]
        fields["date"] = [given["date"], _date_of([given["year"].strip("{}"), given["month"]])]
        fields["doi"] = [re.sub(r"[\\{}]", "", given[name]) for name in ("doi", "url")]
        fields["url"] = [given["url"].replace("\\", "")]
        yield from _documents(fields, f"line {entry.start_line + 1}", log)


def _documents(given: _Fields, place: str, log: FileLog) -> Iterator[Document]:
    """The record's own, unless it has no text."""
    fields = defaultdict(list, {name: list(filter(None, own)) for name, own in given.items()})

    def first(name: str) -> str:
        return next(iter(fields[name]), "")

    if not (fields["title"] or fields["abstract"]):
        log.leave_out(place, "the record has no title and no abstract")
        return
    doi = next((found[1] for found in map(_DOI.search, fields["doi"]) if found), "")
    pmid = first("pmid")
    # "*Magnesium/blood" marks a main topic and adds a qualifier.
    headings = list(dict.fromkeys(own.partition("/")[0].lstrip("*") for own in fields["mesh"]))
    columns: dict[str, str | list[str]] = {"journal": first("journal"), "doi": doi}
    columns |= {"authors": fields["authors"], "mesh": headings, "keywords": fields["keywords"]}
    url = _PUBMED_URL.format(pmid) if pmid else doi and f"https://doi.org/{doi}"
    yield Document(
        passages=titled(" ".join(fields["title"]), [Passage(own) for own in fields["abstract"]]),
        title=first("title") or None,
        id=pmid or doi or None,
        date=next(filter(None, map(iso_date, fields["date"])), None),
        url=url or first("url") or None,
        columns={name: value for name, value in columns.items() if value},
        headings=headings,
        is_part=True,
    )
