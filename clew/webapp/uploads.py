"""Uploaded files. Within a source that the user names, a file is known by its name."""

import filecmp
import os
import re
import secrets
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple, Self

import psutil
from werkzeug.datastructures import FileStorage

from clew.api.graph import Graph
from clew.errors import ClewError, InputError, PartialLoadError
from clew.inputs import files_named
from clew.progress import notice
from clew.results.sources import LEFT_OUT, DropReport, LoadReport, SourceSummary
from clew.source_names import usable_name

MAX_UPLOAD_BYTES = 1024**3
MAX_UPLOAD_FILES = 1_000
_MAX_NAME_BYTES = 200
_MAX_WAITING = 20
_LONGEST_STEM = 58
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class UploadKind(NamedTuple):
    title: str
    formats: str
    load: Callable[..., LoadReport]
    """A `Graph` method that takes paths, and `name`, `add`, `replace` and `yes`."""


UPLOAD_KINDS = {
    "wiki": UploadKind("Wiki", "MediaWiki XML: plain, bz2, gzip or xz", Graph.load_wiki),
    "text": UploadKind("Documents", "Text, PDF, Office, mail, tables, RIS", Graph.load_text),
    "rdf": UploadKind("Ontology", "RDF in any common syntax, OWL or OBO", Graph.load_rdf),
    "network": UploadKind(
        "Network", "Vertices and edges: tables, JSON, GraphML", Graph.load_network
    ),
}


@dataclass(frozen=True)
class Upload:
    """Files that wait in a folder of their own until their job has run and discards them."""

    graph: Graph
    token: str

    @classmethod
    def receive(cls, graph: Graph, files: Sequence[FileStorage]) -> Self:
        files = [file for file in files if file.filename]
        names = [_plain_name(file.filename or "") for file in files]
        if not names:
            raise InputError("Choose at least one file.")
        if len({name.casefold() for name in names}) < len(names):
            raise InputError("Two of the files have the same name. Rename one.")
        graph.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        graph.uploads_folder.mkdir(exist_ok=True)
        # Only the latest uploads whose question nobody has answered are kept.
        unanswered = graph.uploads_folder.glob(f".waiting-{os.getpid()}-{'?' * 16}")
        for folder in sorted(unanswered, key=os.path.getmtime)[:-_MAX_WAITING]:
            shutil.rmtree(folder, ignore_errors=True)
        upload = cls(graph, secrets.token_hex(8))
        upload.folder.mkdir()
        for file, name in zip(files, names, strict=True):
            file.save(upload.folder / name)
        return upload

    @classmethod
    def waiting(cls, graph: Graph, token: str) -> Self:
        """An upload about which the page has asked a question."""
        upload = cls(graph, token)
        if not (re.fullmatch("[0-9a-f]{16}", token) and upload.folder.is_dir()):
            raise InputError("These files are no longer here. Upload them again.")
        return upload

    @property
    def folder(self) -> Path:
        return self.graph.uploads_folder / f".waiting-{os.getpid()}-{self.token}"

    @property
    def files(self) -> list[Path]:
        return sorted(self.folder.iterdir())

    def queued(self) -> "Upload":
        """Under another token, so that a form that is sent twice starts one job."""
        upload = Upload(self.graph, f"{self.token}-queued")
        self.folder.rename(upload.folder)
        return upload

    def differing_from(self, source: SourceSummary) -> list[str]:
        """The names of the files that the source has too, with other content."""
        known = [file for file in self.files if files_named(file.name, source.origin)]
        return [file.name for file in known if not _copy_in(source, file)]

    def load_as_new(self, kind: UploadKind, name: str, stem: str, **options: Any) -> LoadReport:
        """Without a name it gets one from `stem` that no source has."""
        taken = sources_by_name(self.graph)
        if not name and stem in taken:
            # The same upload again finishes a load that was interrupted.
            copies = {str(_copy_in(taken[stem], file)) for file in self.files}
            if copies == {*taken[stem].origin}:
                return self.update(kind, stem, **options)
        if name in taken:
            raise InputError(f"A source named {name!r} has been loaded in the meantime.")
        choices = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 2)))
        name = name or next(choice for choice in choices if choice not in taken)
        return self.store(kind, name, **options)

    def store(
        self, kind: UploadKind, name: str, only: Sequence[Path] = (), **options: Any
    ) -> LoadReport:
        """Load the files, or `only` some, from a new folder, so that they update no others."""
        before = sources_by_name(self.graph).get(name)
        folder = self.graph.uploads_folder / secrets.token_hex(8)
        try:
            paths = []
            for file in only or self.files:
                if before and options.get("add"):
                    path = _copy_in(before, file) or _moved(file, folder / _free_name(before, file))
                else:
                    path = _moved(file, folder / file.name)
                paths.append(path)
            return _load(kind, self.graph, paths, name=name, **options)
        finally:
            _delete_unused(self.graph, [*folder.glob("*"), *uploaded(self.graph, before)])

    def update(self, kind: UploadKind, name: str, **options: Any) -> LoadReport:
        """Load newer versions of the source's files. The kept copies change only if that works."""
        earlier = uploaded(self.graph, sources_by_name(self.graph).get(name))
        names = {file.name for file in self.files}
        try:
            report = _load(kind, self.graph, self.files, name=name, **options)
        except PartialLoadError:
            others = [path for path in earlier if path.name not in names]
            report = _load(kind, self.graph, self.files + others, name=name, **options)
        names -= {Path(file.file).name for file in report.files if file.read_as == LEFT_OUT}
        for path in earlier:
            if path.name in names:
                _moved(self.folder / path.name, path)
        return report

    def update_and_add(self, kind: UploadKind, name: str, **options: Any) -> LoadReport:
        """The files whose names the source has are newer versions; the others are added."""
        source = sources_by_name(self.graph).get(name)
        new = [f for f in self.files if not (source and files_named(f.name, source.origin))]
        # Adding comes first, since a newer version may refer to what the others hold.
        loads: list[Callable[..., LoadReport]] = []
        if new:
            loads.append(partial(self.store, only=new, add=True))
        if len(new) < len(self.files):
            loads.append(self.update)
        reports, failures = [], []
        for load in loads:
            try:
                reports.append(load(kind, name, **options))
            except InputError as error:
                failures.append(error)
        if not reports:
            raise failures[0]
        for failure in failures:
            notice(f"Some of the files are left out. {failure}")
        return reduce(lambda earlier, later: later.after(earlier), reports)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def sources_by_name(graph: Graph) -> dict[str, SourceSummary]:
    return {source.name: source for source in graph.sources().sources}


def default_name(file_name: str) -> str:
    return usable_name(_plain_name(file_name).partition(".")[0], _LONGEST_STEM) or "upload"


def clear_leftovers(graph: Graph) -> None:
    """At a server's start, delete the files that waited for a job in a server that was killed."""
    # In a container, each start has the same process id.
    running = {str(pid) for pid in psutil.pids() if pid != os.getpid()}
    for folder in graph.uploads_folder.glob(".waiting-*"):
        if folder.name.split("-")[1] not in running:
            shutil.rmtree(folder, ignore_errors=True)


def drop_with_uploads(graph: Graph, name: str) -> DropReport:
    files = uploaded(graph, sources_by_name(graph).get(name))
    report = graph.drop(name)
    _delete_unused(graph, files)
    return report


def _load(kind: UploadKind, graph: Graph, paths: Sequence[Path], **options: Any) -> LoadReport:
    try:
        return kind.load(graph, *paths, **options)
    except ClewError as error:
        folders = re.escape(f"{graph.uploads_folder.resolve()}{os.sep}") + r"[^/\\]+[/\\]"
        error.args = (re.sub(folders, "", str(error)),)
        raise


def uploaded(graph: Graph, source: SourceSummary | None) -> list[Path]:
    paths = map(Path, source.origin if source else ())
    return [path for path in paths if path.is_relative_to(graph.uploads_folder.resolve())]


def _copy_in(source: SourceSummary, file: Path) -> Path | None:
    present = filter(Path.is_file, files_named(file.name, source.origin))
    return next((path for path in present if filecmp.cmp(path, file, shallow=False)), None)


def _free_name(source: SourceSummary, file: Path) -> str:
    """A second file of one name gets a number, so that each can be updated."""
    stem, dot, suffixes = file.name.partition(".")
    numbered = (file.with_name(f"{stem} ({number}){dot}{suffixes}") for number in count(2))
    choices = chain([file], (path for path in numbered if not path.exists()))
    return next(path.name for path in choices if not files_named(path.name, source.origin))


def _moved(file: Path, path: Path) -> Path:
    path.parent.mkdir(exist_ok=True)
    return file.replace(path)


def _delete_unused(graph: Graph, files: Sequence[Path]) -> None:
    used = {path for source in graph.sources().sources for path in uploaded(graph, source)}
    for file in files:
        if file.resolve() not in used:
            file.unlink(missing_ok=True)
    for folder in {file.parent for file in files}:
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _plain_name(given: str) -> str:
    """A name without a folder. Unlike werkzeug's `secure_filename`, it keeps every script."""
    name = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", given)[-1]).strip(". ")
    if not name or len(name.encode()) > _MAX_NAME_BYTES:
        raise InputError(f"{given[:80]!r} is too long or too short for a file name. Rename it.")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name
