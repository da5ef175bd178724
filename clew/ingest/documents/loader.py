"""A load of documents: read what has changed, then extract the terms of the whole source."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from clew.analytics.extraction import Corrections, ExtractedTerm, KnownTerm, extract
from clew.analytics.extraction.tagging import guess_language
from clew.errors import InputError
from clew.ingest.documents.holdings import Holdings
from clew.ingest.documents.identity import TextIdentity
from clew.ingest.documents.shelf import Arrival, Shelf, Shelved
from clew.ingest.vocabularies import Vocabularies
from clew.inputs import Inputs
from clew.loaders.text import TextColumn, list_files
from clew.loaders.text.terms import ListedTerm, read_terms
from clew.progress import notice, stage
from clew.reading import Reading
from clew.records import CONCEPT, Edge, Properties, Record
from clew.results.text import counted

_HEADING_TYPE = "MeSH heading"


@dataclass(frozen=True)
class TextLoader:
    """Without files, it extracts again from the stored sentences."""

    files: Sequence[Path]
    vocabularies: Vocabularies
    corrections: Corrections
    terms: Path | None = None
    text_column: str | None = None
    language: str | None = None

    kind = "text"
    identity = TextIdentity()
    other_inputs = ()

    def members(self, folder: Path) -> Iterable[Path]:
        return [file.path for file in list_files([folder])]

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        held = Holdings.of(reading.stored.records())
        inputs, earlier = reading.inputs, reading.details
        if inputs.replacing:
            held.forget_files()
        elif not reading.stored.is_complete(held.counts()):
            held.files = {path: state._replace(stamp="") for path, state in held.files.items()}
        terms = self._update_terms(held, earlier)
        files = [file for file in list_files(self.files, inputs.folders) if file.path != terms]
        paths = {inputs.copies.get(str(file.path), str(file.path)): file for file in files}
        chosen = self.language or earlier.get("_chosen_language")
        latest = earlier.get("text_column")
        columns = {path: self._text_column(path, inputs, latest) for path in paths}
        read = held.update(paths, columns, chosen, inputs)
        self._remember_columns(inputs, latest)
        reading.read_as += [
            (held.files[path].label, counted(len(found), "document"))
            for path, found in read.items()
        ]
        arriving = [arrival for found in read.values() for arrival in found]
        language = chosen or (held.documents and earlier.get("language")) or _language(arriving)
        documents = _shelved(held, reading.stored.retired(), arriving, language)
        if not documents:
            problems = " ".join(held.problems[:5])
            raise InputError(f"There are no documents in {self.files[0]}. {problems}".strip())
        details = {
            "language": language,
            "vocabularies": list(self.vocabularies.names),
            "terms": terms and str(terms),
            "text_column": self.text_column or earlier.get("text_column"),
            "corrections": {k: v for k, v in asdict(self.corrections).items() if v},
            "skipped": held.problems,
            "_chosen_language": chosen,
            "_columns": sorted({name for d in documents for name in d.properties}),
        }
        reading.details.clear()
        reading.details.update({name: value for name, value in details.items() if value})
        del read, arriving
        yield from self._records(documents, held.terms, language)
        yield from held.records()

    def _text_column(self, path: str, inputs: Inputs, latest: str | None) -> TextColumn:
        """A file is read as it was last time, and a new one with the column named last."""
        if self.text_column:
            return TextColumn(self.text_column)
        earlier = inputs.remembered(path) if inputs.options else None
        return TextColumn(latest if earlier is None else earlier.get("text_column"), False)

    def _remember_columns(self, inputs: Inputs, latest: str | None) -> None:
        """As long as all files have one column, the source's `text_column` says it all."""
        if inputs.known and not inputs.options and self.text_column not in (None, latest):
            inputs.options |= {path: {"text_column": latest} for path in sorted(inputs.known)}
        for path in inputs.named if inputs.options else ():
            if name := self._text_column(path, inputs, latest).name:
                inputs.remember(path, {"text_column": name})

    def _update_terms(self, held: Holdings, details: Properties) -> Path | None:
        """A list that was given once is read again as long as its file is there."""
        earlier = details.get("terms") if held.terms else None
        path = self.terms.resolve() if self.terms else earlier and Path(earlier)
        if path and (self.terms or path.exists()):
            held.terms = read_terms(path)
        return path or None

    def _records(
        self, documents: list[Shelved], listed: list[ListedTerm], language: str
    ) -> Iterator[Record]:
        sentences = [sentence for document in documents for sentence in document.sentences]
        with stage("Extracting terms"):
            terms, mentions = extract(
                [sentence.properties["text"] for sentence in sentences],
                [number for number, d in enumerate(documents) for _ in d.sentences],
                language,
                [*map(_entry, listed), *_headings(documents)],
                self.vocabularies.entries,
                self.corrections,
            )
        records = [_term_record(term) for term in terms]
        yield from records
        yield from (document.record() for document in documents)
        edges = [
            (Edge("MENTIONS", r.id), Edge("MENTIONS", r.id, {"within": True})) for r in records
        ]
        for sentence, found in zip(sentences, mentions, strict=True):
            own = [edges[term][is_within] for term, is_within in found.items()]
            yield Record(sentence.id, ("Sentence",), sentence.properties, own)


def _language(arriving: Sequence[Arrival]) -> str:
    return guess_language([p.text for arrival in arriving for p in arrival.document.passages])


def _shelved(
    held: Holdings, retired: Sequence[Record], arriving: Sequence[Arrival], language: str
) -> list[Shelved]:
    gone = [Shelved(r.id, r.properties, []) for r in retired if r.labels[:1] == ("Document",)]
    shelf = Shelf(held.documents, [*held.former, *gone])
    shelf.add(arriving, language)
    if shelf.same_texts:
        notice(f"Documents that repeat another's text, and are stored once: {shelf.same_texts:,}.")
    if newer := shelf.newer_versions:
        notice(
            f"Documents that are a newer version of one in another file: {len(newer):,}, "
            f"such as {newer[0]!r}."
        )
    return [shelf.documents[id_] for id_ in sorted(shelf.documents)]


def _entry(term: ListedTerm) -> KnownTerm:
    paths = [[part.strip() for part in path.split(">") if part.strip()] for path in term.types]
    broader = [type_ for path in paths for type_ in path[:-1]]
    return KnownTerm(term.name, term.aliases, [path[-1] for path in paths if path], broader)


def _headings(documents: list[Shelved]) -> list[KnownTerm]:
    names = {name for document in documents for name in document.properties.get("_headings", ())}
    return [KnownTerm(name, types=[_HEADING_TYPE]) for name in sorted(names)]


def _term_record(term: ExtractedTerm) -> Record:
    """The other ids of a source have a slash, and those of free phrases a quotation mark."""
    id_ = f"term/{term.name}" if "/" in term.name or '"' in term.name else term.name
    properties: Properties = {"name": term.name, "aliases": term.aliases, "types": term.types}
    properties["specificity"] = term.specificity
    optional = {"supertypes": term.broader, "known_as": term.known_as}
    return Record(id_, ("Term", CONCEPT), properties | {k: v for k, v in optional.items() if v})
