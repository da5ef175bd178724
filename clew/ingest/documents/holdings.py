"""What a source holds already, and which of its files need reading again."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from clew.errors import InputError
from clew.ingest.documents.shelf import EARLIER, Arrival, Shelved, arrivals, from_records
from clew.inputs import Inputs, is_newer_version
from clew.loaders.text import InputFile, TextColumn, read_documents
from clew.loaders.text.terms import ListedTerm
from clew.progress import notice, stage, without_stages
from clew.records import BOOKKEEPING, Properties, Record

_TERMS = "list/terms"
_MOST_NOTICES = 20


class FileState(NamedTuple):
    label: str
    """Its name, made unique within the source."""
    stamp: str
    """Changes with the file, and with the options that it is read by."""
    problem: str = ""


@dataclass
class Holdings:
    documents: list[Shelved] = field(default_factory=list)
    files: dict[str, FileState] = field(default_factory=dict)
    terms: list[ListedTerm] = field(default_factory=list)
    former: list[Shelved] = field(default_factory=list)
    """Stored documents that go, unless a file that is read holds them again."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        held = cls()
        documents: list[Record] = []
        sentences: dict[str, Properties] = {}
        for record in records:
            properties = record.properties
            if record.labels[0] == "Document":
                documents.append(record)
            elif record.labels[0] == "Sentence":
                sentences[record.id] = properties
            elif record.id == _TERMS:
                held.terms = [ListedTerm(*term) for term in json.loads(properties["terms"])]
            elif record.labels[0] == BOOKKEEPING:
                held.files[properties["path"]] = FileState(*properties["state"])
        held.documents = from_records(documents, sentences)
        return held

    def records(self) -> Iterator[Record]:
        for path, state in self.files.items():
            properties = {"path": path, "state": list(state)}
            yield Record(f"read/{state.label}", (BOOKKEEPING,), properties)
        if self.terms:
            yield Record(_TERMS, (BOOKKEEPING,), {"terms": json.dumps(self.terms)})

    def counts(self) -> dict[str, int]:
        sentences = sum(len(document.sentences) for document in self.documents)
        return {"Document": len(self.documents), "Sentence": sentences}

    @property
    def problems(self) -> list[str]:
        return sorted(state.problem for state in self.files.values() if state.problem)

    def update(
        self,
        present: Mapping[str, InputFile],
        columns: Mapping[str, TextColumn],
        language: str | None,
        inputs: Inputs,
    ) -> dict[str, list[Arrival]]:
        """Read what has changed, and move the stored documents that this replaces to `former`.

        `present` and `columns` go by the path under which the source knows each file.
        """
        gone = {path for path in self.files.keys() - present.keys() if inputs.covers(path)}
        gone = set() if inputs.adding else gone
        self.files = {path: state for path, state in self.files.items() if path not in gone}
        stamps = {p: _stamp(f.path, f"{columns[p].name} {language}") for p, f in present.items()}
        changed = {p for p in present if p not in self.files or self.files[p].stamp != stamps[p]}
        if not inputs.adding:
            changed |= {path for d in self.documents if EARLIER in d.properties for path in d.files}
        affected = self._with_partners(changed | gone)
        due = [path for path in sorted(affected) if path in present]
        for path in affected & self.files.keys() - present.keys():
            self.files[path] = self.files[path]._replace(stamp="")
        labels = {state.label for state in self.files.values()}
        read: dict[str, list[Arrival]] = {}
        with stage("Reading documents", len(due)) as advance:
            for path in due:
                file, known = present[path], self.files.get(path)
                label = known.label if known else _unique(file.name, labels)
                try:
                    with without_stages():
                        documents = read_documents(file, columns[path])
                    read[path] = arrivals(documents, path, _name(file, path, known), label)
                    self.files[path] = FileState(label, stamps[path])
                except InputError as error:
                    if not file.in_folder:
                        raise
                    self.files[path] = FileState(label, "", str(error))
                advance(1)
        for path in read.keys() - changed:
            for arrival in read[path]:
                arrival.is_new = False
        self._report([self.files[path].problem for path in due if path not in read])
        self._let_go(gone, read, inputs.adding)
        return read

    def forget_files(self) -> None:
        """For a load that replaces the source. Documents that arrive again keep their keys."""
        self.former, self.documents, self.files, self.terms = self.documents, [], {}, []

    def _with_partners(self, paths: set[str]) -> set[str]:
        """Files that share a duplicate are read together, since either may now be its holder."""
        partners: dict[str, set[str]] = defaultdict(set)
        for first, *others in (d.files for d in self.documents if len(d.files) > 1):
            partners[first].update(others)
            for other in others:
                partners[other].add(first)
        found, waiting = set(paths), list(paths)
        while waiting:
            new = partners[waiting.pop()] - found
            found |= new
            waiting += new
        return found

    def _let_go(self, gone: set[str], read: dict[str, list[Arrival]], adding: bool) -> None:
        staying = {path: self._staying(path, new) for path, new in read.items()} if adding else {}
        kept = []
        for document in self.documents:
            files = document.files
            rest = [p for p in files if p not in gone and p not in read]
            earlier = [p for p in files if document.id in staying.get(p, ())]
            if files and not (rest or earlier):
                self.former.append(document)
                continue
            kept.append(document)
            if rest != files:
                self._hand_over(document, [p for p in files if p in rest or p in earlier])
            if earlier:
                document.properties[EARLIER] = True
        self.documents = kept

    def _staying(self, path: str, new: Sequence[Arrival]) -> set[str]:
        """The ids of the documents that stay although an added file no longer holds them."""
        marks = {a.identifier for a in new} | {a.digest for a in new}
        held = self._by_file.get(path, [])
        missing = [d for d in held if d.identifier not in marks and d.digest not in marks]
        latest, lost = (
            sum(EARLIER not in d.properties for d in group) for group in (held, missing)
        )
        if is_newer_version(self.files[path].label, latest, latest - lost):
            return {document.id for document in missing if EARLIER in document.properties}
        return {document.id for document in missing}

    @cached_property
    def _by_file(self) -> dict[str, list[Shelved]]:
        by_file = defaultdict(list)
        for document in self.documents:
            for path in document.files:
                by_file[path].append(document)
        return by_file

    def _hand_over(self, document: Shelved, files: list[str]) -> None:
        """A duplicate is cited by a file that still holds it."""
        properties = document.properties
        if files[0] != document.files[0] and files[0] in self.files:
            label = self.files[files[0]].label
            if properties.get("title") == properties.get("file"):
                properties["title"] = label
            properties["file"] = label
        properties["_files"] = files

    def _report(self, problems: list[str]) -> None:
        for problem in problems[:_MOST_NOTICES]:
            notice(f"Skipped: {problem}")
        if len(problems) > _MOST_NOTICES:
            notice(f"Skipped {len(problems):,} files in all. `clew sources` lists them.")


def _stamp(path: Path, options: str) -> str:
    try:
        status = path.stat()
    except OSError as error:
        return str(error)
    return f"{status.st_size} {status.st_mtime_ns} {options}"


def _name(file: InputFile, path: str, known: FileState | None) -> str:
    """A file of a folder keeps its place in the folder when it is named alone."""
    if known and not file.in_folder and Path(path).as_posix().endswith(f"/{known.label}"):
        return known.label
    return file.name


def _unique(name: str, taken: set[str]) -> str:
    label, number = name, 1
    while label in taken:
        number += 1
        label = f"{name} ({number})"
    taken.add(label)
    return label
