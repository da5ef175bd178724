"""Exports of bibliographic databases."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from clew.loaders.tables import read_text
from clew.loaders.text.document import Document, Passage, iso_date, stated_date, titled
from clew.loaders.text.layout import passages_of_text
from clew.reading import FileLog

_PUBMED_START = re.compile(r"^PMID- ", re.MULTILINE)
_PUBMED_FIELD = re.compile(r"^([A-Z]{2,4}) {0,2}- (.*(?:\n {2,}.*)*)", re.MULTILINE)
_PUBMED_URL = "https://pubmed.ncbi.nlm.nih.gov/{}/"


def read_plain(path: Path, log: FileLog) -> Iterator[Document]:
    text = read_text(path)
    if text.lstrip().startswith("PMID- "):
        yield from _pubmed_documents(text)
    else:
        passages = passages_of_text(text)
        yield Document(passages, date=stated_date(passages))


def _pubmed_documents(text: str) -> Iterator[Document]:
    for entry in _PUBMED_START.split("\n".join(text.lstrip().splitlines()))[1:]:
        fields: dict[str, list[str]] = defaultdict(list)
        for tag, value in _PUBMED_FIELD.findall(f"PMID- {entry}"):
            fields[tag].append(" ".join(value.split()))
        pmid, titles = fields["PMID"][0], fields["TI"] or fields["BTI"]
        # "*Magnesium/blood" marks a main topic and adds a qualifier.
        headings = list(dict.fromkeys(h.partition("/")[0].lstrip("*") for h in fields["MH"]))
        columns = {"journal": "".join(fields["JT"][:1]), "authors": fields["AU"], "mesh": headings}
        yield Document(
            passages=titled(" ".join(titles), [Passage(part) for part in fields["AB"]]),
            title=titles[0] if titles else None,
            id=pmid,
            date=iso_date("".join(fields["DP"][:1])),
            url=_PUBMED_URL.format(pmid),
            columns={name: value for name, value in columns.items() if value},  # type: ignore[misc]
            headings=headings,
            is_part=True,
        )
