"""A load of documents: read the files that have changed, and extract what that changes."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.known import KnownTerm
from clew.analytics.extraction.languages import language_of, main_language
from clew.errors import InputError
from clew.ingest.documents.cache import ExtractionCache
from clew.ingest.documents.files import ADDED, MOST_CAUSES, SourceFiles
from clew.ingest.documents.identity import TextIdentity
from clew.ingest.documents.mentions import Settings, read_mentions
from clew.ingest.documents.merging import merge_documents
from clew.ingest.documents.new import NewDocument
from clew.ingest.documents.records import LANGUAGE, StoredDocument
from clew.ingest.documents.resolving import resolve_changes
from clew.ingest.documents.terms import all_records, changed_records
from clew.ingest.vocabularies import Vocabularies
from clew.inputs import MEMORY, Inputs, as_text
from clew.loaders.text.folder import InputFile, list_files
from clew.loaders.text.memory import MemoryTable
from clew.loaders.text.rows.columns import TextColumn
from clew.loaders.text.terms import ListedTerm, read_terms
from clew.progress import stage
from clew.reading import Reading
from clew.records import Properties, Record

_HEADING_TYPE = "MeSH heading"


@dataclass(frozen=True)
class TextLoader:
    """Without files and tables, it extracts again from the stored sentences."""

    files: Sequence[Path]
    vocabularies: Vocabularies
    corrections: Corrections
    cache: ExtractionCache
    terms: Path | None = None
    text_column: str | None = None
    language: str | None = None
    tables: Sequence[MemoryTable] = ()
    model: str | None = None

    kind = "text"
    identity = TextIdentity()

    @property
    def other_inputs(self) -> Sequence[str]:
        return [MEMORY] if self.tables else []

    def members(self, folder: Path) -> Iterable[Path]:
        return [file.path for file in list_files([folder])]

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        with self.cache.opened(reading) as (saved, is_current):
            source = SourceFiles(reading, saved if is_current else None)
            documents = self._documents(reading, source)
            settings = self._settings(reading.details, source.terms, documents)
            self.cache.start_to_write()
            changes = read_mentions(saved, documents, settings)
            resolve_changes(saved, changes, settings)
            earlier = {record.id: record.properties for record in saved.state.bookkeeping}
            bookkeeping = saved.state.bookkeeping = list(source.records())
            found = changed_records(saved, changes, reading.stored) if is_current else None
            if found is None:
                yield from all_records(saved, reading.stored)
                yield from bookkeeping
                return
            records, removed = found
            records += [own for own in bookkeeping if earlier.get(own.id) != own.properties]
            reading.removed = [*removed, *(earlier.keys() - {own.id for own in bookkeeping})]
            changed = [*reading.removed, *(record.id for record in records)]
            # A retired node that comes back brings a user's relationships with other nodes.
            if {record.id for record in reading.stored.retired()}.isdisjoint(changed):
                self.cache.changed = changed
            yield from records

    def _documents(self, reading: Reading, source: SourceFiles) -> list[StoredDocument]:
        """All that the source is to hold. It brings the source's details up to date."""
        inputs, earlier = reading.inputs, reading.details
        terms = self._update_terms(source, earlier)
        files = [file for file in list_files(self.files, inputs.folders) if file.path != terms]
        by_path = ((as_text(file.path), file) for file in files)
        paths = {inputs.copies.get(path, path): file for path, file in by_path}
        if self.tables:
            in_memory = InputFile(Path(MEMORY), "memory", in_folder=False, tables=self.tables)
            paths[ADDED if inputs.adding else MEMORY] = in_memory
        chosen = self.language or earlier.get("_chosen_language")
        latest = earlier.get("text_column")
        columns = {path: self._text_column(path, inputs, latest) for path in paths}
        new = source.read_changed(paths, columns, chosen)
        self._remember_columns(inputs, latest)
        usual = earlier.get("language") if source.documents else None
        language = chosen or _with_languages(new, usual, source.outdated, earlier.get("language"))
        retired = [r for r in reading.stored.retired() if r.labels[:1] == ("Document",)]
        outdated = source.outdated + [StoredDocument(r.id, r.properties, []) for r in retired]
        with stage("Splitting sentences"):
            documents = merge_documents(source.documents, outdated, new, language)
        problems = sorted(state.problem for state in source.files.values() if state.problem)
        if not documents:
            causes = " ".join(problems[:MOST_CAUSES])
            where = self.files[0] if self.files else "the source"
            raise InputError(f"There are no documents in {where}. {causes}".strip())
        others = Counter(d.properties[LANGUAGE] for d in documents if LANGUAGE in d.properties)
        model = self.model or earlier.get("model")
        details = {
            "language": language,
            "other_languages": dict(sorted(others.items())),
            "model": model,
            "vocabularies": list(self.vocabularies.names),
            "terms": terms and as_text(terms),
            "text_column": self.text_column or latest,
            "corrections": {k: v for k, v in asdict(self.corrections).items() if v},
            "skipped": problems,
            "_chosen_language": chosen,
            "_columns": sorted({name for d in documents for name in d.properties}),
        }
        reading.details = {name: value for name, value in details.items() if value}
        return documents

    def _settings(
        self, details: Properties, listed: Sequence[ListedTerm], documents: Sequence[StoredDocument]
    ) -> Settings:
        headings = {name for d in documents for name in d.properties.get("_headings", ())}
        of_headings = [KnownTerm(name, types=[_HEADING_TYPE]) for name in sorted(headings)]
        return Settings(
            details["language"],
            [*map(_entry, listed), *of_headings],
            self.vocabularies.entries if self.vocabularies.names else None,
            self.vocabularies.stamp(),
            self.corrections,
            details.get("model"),
        )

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

    def _update_terms(self, source: SourceFiles, details: Properties) -> Path | None:
        """A list that was given once is read again as long as its file is there."""
        earlier = details.get("terms") if source.terms else None
        path = self.terms.resolve() if self.terms else earlier and Path(earlier)
        if path and (self.terms or path.exists()):
            source.terms = read_terms(path)
        return path or None


def _with_languages(
    new: Sequence[NewDocument],
    of_source: str | None,
    outdated: Sequence[StoredDocument],
    earlier: str | None,
) -> str:
    """Note the language of each document that has its own. Returns the source's.

    The `outdated` documents were judged against the `earlier` one.
    """
    texts = [[p.text for p in d.document.passages if p.layout != "furniture"] for d in new]
    usual = of_source or main_language(texts)
    judged = dict(
        d.passages_digest.split() for d in outdated if d.passages_digest and usual == earlier
    )
    for document, own in zip(new, texts, strict=True):
        if (language := judged.get(document.passages_digest) or language_of(own, usual)) != usual:
            document.properties[LANGUAGE] = language
    return usual


def _entry(term: ListedTerm) -> KnownTerm:
    paths = [[part.strip() for part in path.split(">") if part.strip()] for path in term.types]
    broader = [type_ for path in paths for type_ in path[:-1]]
    return KnownTerm(term.name, term.aliases, [path[-1] for path in paths if path], broader)
