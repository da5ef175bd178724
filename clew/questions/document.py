"""What does this document say?"""

from clew.cypher.database import Database
from clew.cypher.reader import read_document
from clew.errors import InputError
from clew.results.documents import DocumentSentence, DocumentText

_CITED = ("key", "source", "title", "id", "date", "url", "file")


def document(database: Database, key: str) -> DocumentText:
    if (found := read_document(database, key)) is None:
        raise InputError(f"There is no document or sentence with the key {key!r}.")
    properties, sentences = found
    about = {name: value for name, value in properties.items() if not name.startswith("_")}
    cited = {name: str(about.pop(name)) for name in _CITED if name in about}
    cited.setdefault("title", cited["key"])
    return DocumentText(
        **cited,
        columns={name: _plain(value) for name, value in sorted(about.items())},
        sentences=tuple(
            DocumentSentence(key, text, page, paragraph)
            for _, key, text, page, paragraph in sentences
        ),
    )


def _plain(value: object) -> str:
    return "; ".join(map(str, value)) if isinstance(value, list) else str(value)
