"""Reads networks as a load does, with no database."""

from clew.loaders.network.loader import NetworkLoader
from clew.reading import Reading
from clew.records import BOOKKEEPING


class Reader:
    """Gives records by id, and keeps the last logs by name."""

    def __init__(self, tmp_path_factory):
        self._new_folder = tmp_path_factory.mktemp
        self.logs = {}

    def __call__(self, columns=None, graphs=(), frames=(None, None), **files):
        """Of a folder with these files (`_` stands for the dot), or of objects."""
        folder = self._new_folder("network")
        for name, content in files.items():
            content = content.encode() if isinstance(content, str) else content
            (folder / ".".join(name.rsplit("_", 1))).write_bytes(content)
        return self._read(NetworkLoader([folder] if files else [], graphs, *frames, columns or {}))

    def paths(self, *paths):
        return self._read(NetworkLoader(paths))

    def _read(self, loader):
        reading = Reading(self._new_folder("scratch"))
        records = {r.id: r for r in loader.read(reading) if BOOKKEEPING not in r.labels}
        self.logs = {log.file: log for log in reading.logs}
        return records


def edges_of(records):
    return [
        (record.id, edge.type, edge.target, edge.properties["weight"])
        for record in records.values()
        for edge in record.edges
    ]


def statements(records):
    """Each edge as the names of its ends around its type."""
    names = {id_: record.properties["name"] for id_, record in records.items()}
    return sorted(f"{names[a]} {type_} {names[b]}" for a, type_, b, _ in edges_of(records))
