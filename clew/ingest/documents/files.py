"""The files of a source of documents: which of them a load reads, and what each supplied."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from clew.analytics.names import numbered
from clew.errors import InputError
from clew.ingest.documents.ahead import FileToRead, ReadFile, read_ahead, read_quietly
from clew.ingest.documents.new import NewDocument, new_documents
from clew.ingest.documents.records import (
    EARLIER,
    TAGS,
    Sentence,
    StoredDocument,
    without_creation_date,
)
from clew.ingest.documents.saved import SavedExtraction
from clew.inputs import MEMORY, as_text, is_newer_version, is_within
from clew.ledger import Ledger, digest
from clew.loaders.text.document import Document
from clew.loaders.text.folder import InputFile, read_documents
from clew.loaders.text.rows.columns import TextColumn
from clew.loaders.text.terms import ListedTerm
from clew.progress import report_skipped, stage, without_stages
from clew.reading import FileLog, Reading
from clew.records import BOOKKEEPING, LEDGER_PREFIX, Properties, Record
from clew.results.sources import UNCHANGED

_TERMS = "list/terms"
MOST_CAUSES = 5
"""So many of the files that cannot be read are named in an error."""
ADDED = "<added memory>"
"""Stands for the data in memory that was added. No later load is a newer version of it."""


class _FileState(NamedTuple):
    label: str
    """Its name, made unique within the source."""
    stamp: str = ""
    """Changes with the file, and with the options that it is read by. Empty to read it again."""
    problem: str = ""


class SourceFiles:
    """The files of a source, and the documents and the list of terms that they supplied.

    The other kinds use a `Ledger`, which needs each file to be read. Here a document lists its
    files itself, so that unchanged ones are not read.
    """

    def __init__(self, reading: Reading, saved: SavedExtraction | None) -> None:
        """Without an extraction that matches the store, all is read from there."""
        self._reading = reading
        self.files: dict[str, _FileState] = {}
        self.terms: list[ListedTerm] = []
        self.outdated: list[StoredDocument] = []
        """Stored documents that go, unless a file that is read holds them again."""
        documents, sentences = [], {}
        for record in saved.state.bookkeeping if saved else reading.stored.documents():
            properties = record.properties
            if record.labels[0] == "Document":
                documents.append(record)
            elif record.labels[0] == "Sentence" and isinstance(properties.get("text"), str):
                properties.pop(TAGS, None)
                sentences[record.id] = properties
            elif record.id == _TERMS:
                self.terms = [ListedTerm(*term) for term in json.loads(properties["terms"])]
            elif record.labels[0] == BOOKKEEPING and not record.id.startswith(LEDGER_PREFIX):
                self.files[properties["path"]] = _FileState(*properties["state"])
        self.documents = [_stored_document(record, sentences) for record in documents]
        found = {"Document": len(documents)}
        found["Sentence"] = sum(len(document.sentences) for document in self.documents)
        if saved:
            self.documents = [saved.as_stored(id_) for id_ in sorted(saved.documents)]
        elif reading.inputs.replacing:
            self.outdated, self.documents, self.files, self.terms = self.documents, [], {}, []
        elif not reading.stored.is_complete(found):
            self.files = {path: state._replace(stamp="") for path, state in self.files.items()}

    def records(self) -> Iterator[Record]:
        for path, state in self.files.items():
            yield Record(f"read/{state.label}", (BOOKKEEPING,), {"path": path, "state": [*state]})
        if self.terms:
            yield Record(_TERMS, (BOOKKEEPING,), {"terms": json.dumps(self.terms)})
        if MEMORY in self.files and len(self.files) > 1:
            yield from self._ledger_of_inputs()

    def _ledger_of_inputs(self) -> Iterator[Record]:
        """Among files, data in memory counts as an input of the source only if a ledger has it."""
        inputs, ledger = self._reading.inputs, Ledger()
        origin = () if inputs.replacing else self._reading.stored.origin
        added = (path for path in inputs.named if not is_within(path, origin))
        for path in {MEMORY, *origin, *added}:
            ledger.noting(path)(digest(os.fsencode(path)))
        ledger.settle()
        return ledger.records()

    def read_changed(
        self,
        present: Mapping[str, InputFile],
        columns: Mapping[str, TextColumn],
        language: str | None,
    ) -> list[NewDocument]:
        """Read what has changed, and move the stored documents that this replaces to `outdated`.

        `present` and `columns` go by the path under which the source knows each file.
        """
        inputs = self._reading.inputs
        stamps = {p: _stamp(f, f"{columns[p].name} {language}") for p, f in present.items()}
        changed = {p for p in present if p not in self.files or self.files[p].stamp != stamps[p]}
        changed |= {path for path, file in present.items() if file.tables}
        gone = set()
        if not inputs.adding:
            gone = {path for path in self.files.keys() - present.keys() if inputs.covers(path)}
            changed |= {path for d in self.documents if EARLIER in d.properties for path in d.files}
        self.files = {path: state for path, state in self.files.items() if path not in gone}
        affected = self._sharing_documents_with(changed | gone)
        for path in affected & self.files.keys() - present.keys():
            self.files[path] = self.files[path]._replace(stamp="")
        due = sorted(affected & present.keys())
        labels, wanted = {state.label for state in self.files.values()}, []
        for path in due:
            known = self.files.get(path)
            labels.add(label := known.label if known else numbered(present[path].name, labels))
            wanted.append(FileToRead(present[path], columns[path], label))
        read: dict[str, list[NewDocument]] = {}
        with stage("Reading documents", len(due)) as advance:
            for path, own, ahead in zip(due, wanted, read_ahead(wanted), strict=True):
                name = _name(own.file, path, self.files.get(path))
                if (documents := self._read(path, own, ahead, stamps[path])) is not None:
                    read[path] = new_documents(documents, path, name, own.label, path in changed)
                advance(1)
        self._require_readable_upload()
        for path in sorted(present.keys() - affected):
            self._reading.log(self.files[path].label).read_as = UNCHANGED
        report_skipped([self.files[path].problem for path in due if path not in read])
        versions = {path: documents for path, documents in read.items() if path != ADDED}
        earlier = self._earlier(versions) if inputs.adding else set()
        self._remove_files(gone | versions.keys(), earlier)
        return [document for documents in read.values() for document in documents]

    def _read(
        self, path: str, wanted: FileToRead, ahead: ReadFile | None, stamp: str
    ) -> list[Document] | None:
        """Notes the file's state and its logs. None for a file that is skipped."""
        file, column, label = wanted
        if ahead and ahead.documents is not None:
            documents, logs = ahead.documents, ahead.logs
        else:
            try:
                with without_stages():
                    documents = read_documents(file, column, logs := [FileLog(label)])
            except InputError as error:
                if not (file.in_folder or path in self._reading.inputs.uploads):
                    raise
                self._skip(path, wanted, ahead, str(error))
                return None
        self.files[path] = _FileState(label, stamp)
        self._reading.logs += logs
        return documents

    def _skip(self, path: str, wanted: FileToRead, ahead: ReadFile | None, message: str) -> None:
        """The report gets the message. What is stored names no option: any interface shows it."""
        file, _, label = wanted
        problem = (ahead or read_quietly(wanted)).problem
        if path in self._reading.inputs.uploads:
            problem = problem.replace(str(file.path), file.name)
        self.files[path] = _FileState(label, problem=as_text(problem))
        self._reading.log(label).refuse(message.replace(str(file.path), "it"))

    def _require_readable_upload(self) -> None:
        uploads = self._reading.inputs.uploads
        problems = [state.problem for path, state in self.files.items() if path in uploads]
        if problems and all(problems):
            raise InputError(f"None of these files can be read. {' '.join(problems[:MOST_CAUSES])}")

    def _sharing_documents_with(self, paths: set[str]) -> set[str]:
        """Files that share a duplicate are read together, since either may now be canonical."""
        linked: dict[str, set[str]] = defaultdict(set)
        for first, *others in (d.files for d in self.documents if len(d.files) > 1):
            linked[first].update(others)
            for other in others:
                linked[other].add(first)
        found, waiting = set(paths), list(paths)
        while waiting:
            new = linked[waiting.pop()] - found
            found |= new
            waiting += new
        return found

    def _earlier(self, added: dict[str, list[NewDocument]]) -> set[tuple[str, str]]:
        """The path and id of each document that stays, though its added file no longer has it."""
        by_file = defaultdict(list)
        for document in self.documents:
            for path in document.files:
                by_file[path].append(document)
        earlier = set()
        for path, new in added.items():
            found = {d.identifier for d in new} | {d.digest for d in new}
            missing = [d for d in by_file[path] if found.isdisjoint((d.identifier, d.digest))]
            latest = sum(EARLIER not in d.properties for d in by_file[path])
            lost = sum(EARLIER not in d.properties for d in missing)
            if is_newer_version(self.files[path].label, latest, latest - lost):
                missing = [d for d in missing if EARLIER in d.properties]
            earlier |= {(path, document.id) for document in missing}
        return earlier

    def _remove_files(self, paths: set[str], earlier: set[tuple[str, str]]) -> None:
        """Take the paths off the documents' lists of files. A document with none is outdated."""
        kept = []
        for document in self.documents:
            properties, files = document.properties, document.files
            rest = [path for path in files if path not in paths or (path, document.id) in earlier]
            if files and not rest:
                self.outdated.append(document)
                continue
            kept.append(document)
            if not paths.isdisjoint(rest):
                properties[EARLIER] = True
            if rest != files:
                properties["_files"] = rest
                # A duplicate is cited by a file that still holds it.
                if rest[0] != files[0] and rest[0] in self.files:
                    if properties.get("title") == properties.get("file"):
                        properties["title"] = self.files[rest[0]].label
                    properties["file"] = self.files[rest[0]].label
        self.documents = kept


def _stored_document(record: Record, sentences: dict[str, Properties]) -> StoredDocument:
    """Takes its own out of `sentences`."""
    own = [
        Sentence(edge.target, sentences.pop(edge.target), edge.properties.get("paragraph", 0))
        for edge in sorted(record.edges, key=lambda edge: edge.properties.get("position", 0))
        if edge.target in sentences
    ]
    return StoredDocument(record.id, without_creation_date(record.properties), own)


def _stamp(file: InputFile, options: str) -> str:
    if file.tables:
        return ""
    try:
        status = file.path.stat()
    except OSError as error:
        return as_text(str(error))
    return f"{status.st_size} {status.st_mtime_ns} {options}"


def _name(file: InputFile, path: str, known: _FileState | None) -> str:
    """A file of a folder keeps its path within the folder when it is named alone."""
    if known and not file.in_folder and Path(path).as_posix().endswith(f"/{known.label}"):
        return known.label
    return file.name
