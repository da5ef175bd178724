"""The saved extraction over the course of one load: opened, written to, and sealed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from clew.cypher.store import Source
from clew.cypher.writes import Writes
from clew.index.extractions import ExtractionFile
from clew.ingest.documents.saved import SavedExtraction
from clew.reading import Reading


class ExtractionCache:
    def __init__(self, file: ExtractionFile | None) -> None:
        """Without a file, as in a dry run, it starts empty and nothing is kept."""
        self._file, self._is_complete = file, False
        self.changed: list[str] | None = None
        """The ids of the records that the load may change or remove, if it yields no others."""

    def __repr__(self) -> str:
        """It is part of how a load is known on resuming, so it holds no address."""
        return "cache"

    @contextmanager
    def opened(self, reading: Reading) -> Iterator[tuple[SavedExtraction, bool]]:
        """With whether the store holds just what was last written from it."""
        file, self.changed, self._is_complete = self._file, None, False
        stamp = file.stamp() if file else None
        if file and stamp is None:
            file.discard()
        path = file.path if file else reading.scratch / "extraction.db"
        path.parent.mkdir(parents=True, exist_ok=True)
        is_current = bool(stamp) and stamp == reading.stored.bookmark()
        with closing(SavedExtraction(str(path))) as saved:
            yield saved, is_current and not reading.inputs.replacing
            saved.commit()
        self._is_complete = True

    def start_to_write(self) -> None:
        """Until now, bad input has left the file as good as it was."""
        if self._file:
            self._file.unseal()

    def seal(self, source: Source, writes: Writes) -> None:
        """After the load has written all."""
        if self._file and self._is_complete:
            # A source that an older clew wrote may be left without its totals and bookkeeping.
            self._file.seal(writes.end if writes.end and "values" in source.counts else "")

    def discard_if_unsealed(self) -> None:
        """It holds the text of documents, which a load that failed must not leave behind."""
        if self._file and self._file.stamp() is None:
            self._file.discard()
