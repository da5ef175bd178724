"""A large first load into an empty private database, through CSV and Neo4j's bulk importer."""

import shutil
from array import array
from pathlib import Path

import msgspec
import numpy as np

from clew.cypher.batches import SENDERS, batches, overlapped
from clew.cypher.bulk_rows import ARRAY_DELIMITER, Header, UnsuitableError, csv_part
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.lease import Lease
from clew.cypher.staging import StagedRecords
from clew.cypher.store import Source
from clew.parallel import Workers
from clew.progress import stage

BULK_FROM = 1_500_000
"""With fewer nodes and relationships, the importer saves less time than a restart takes."""

Remainder = list[bytes]
"""What the importer cannot carry, in encoded batches: keys, each with the properties to set."""

_OPTIONS = (
    "--id-type=integer",
    "--multiline-fields=true",
    f"--array-delimiter=U+{ord(ARRAY_DELIMITER):04X}",
    "--max-off-heap-memory=1g",
    "--bad-tolerance=0",
)
_LEAST_BUFFER, _LONGEST_ROW = 4 << 20, 16 << 20
_MOST_FILES = 500
_ROWS_PER_JOB = 20_000


def try_import(database: Database, source: Source, staged: StagedRecords) -> Remainder | None:
    """Write the source's nodes and relationships. None if the importer does not suit them.

    The importer fills a store beside the running one, which is replaced only if still empty.
    """
    is_large = staged.workload.records + staged.workload.edges >= BULK_FROM
    if database.server is None or not is_large or not is_empty(database):
        return None
    folder = staged.path.with_name("bulk")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        options, remainder = write_tables(staged, source, folder)
        with stage("Importing"):
            data = database.server.build_store(folder, ["import", "full", "neo4j", *options])
        if not is_empty(database):
            return None
        database.server.adopt_store(data)
        database.close()
        return remainder
    except UnsuitableError:
        return None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def finish_import(lease: Lease, source: Source, remainder: Remainder) -> None:
    def send(rows: bytes) -> None:
        lease.write([(query("write.set_by_key"), {"rows": msgspec.msgpack.decode(rows)})])

    lease.save(source)
    with stage("Finishing nodes", len(remainder)) as advance:
        for _ in overlapped(send, remainder, SENDERS):
            advance(1)


def is_empty(database: Database) -> bool:
    checks = ("store.holds_data", "store.users_indexes", "store.users_constraints")
    return not any(database.read(query(name)) for name in checks)


def write_tables(
    staged: StagedRecords, source: Source, folder: Path
) -> tuple[list[str], Remainder]:
    """Write the CSV files. Returns the importer's options, and what is left to do after it."""
    files: dict[Header, Path] = {}
    numbers, remainder, longest = array("q"), list[bytes](), 0
    jobs = [(staged.path, source, positions) for positions in staged.ranges(_ROWS_PER_JOB)]
    with stage("Preparing the import", staged.workload.records) as advance:
        for part in Workers().map(csv_part, jobs, few=1):
            for header, lines in part.lines:
                if header not in files:
                    files[header] = _new_table(folder, len(files), header)
                with files[header].open("ab") as file:
                    file.write(lines)
            remainder += map(msgspec.msgpack.encode, batches(part.remainder))
            numbers.extend(part.numbers)
            longest = max(longest, part.longest)
            advance(len(part.numbers))
    if longest > _LONGEST_ROW or not np.diff(np.sort(numbers)).all():
        raise UnsuitableError
    # A row must fit. But each file gets buffers of its own, and large ones take long to make.
    options = [*_OPTIONS, f"--read-buffer-size={max(2 * longest, _LEAST_BUFFER)}"]
    for header, path in files.items():
        options.append(f"--{'nodes' if ':ID' in header else 'relationships'}={path.name}")
    return options, remainder


def _new_table(folder: Path, number: int, header: Header) -> Path:
    names = [column.rpartition(":")[0] for column in header]
    # These mean something in a header.
    has_marks = not set("".join(names)).isdisjoint(':(){}",\r\n')
    if has_marks or any(name != name.strip() for name in names) or number == _MOST_FILES:
        raise UnsuitableError
    path = folder / f"table{number}.csv"
    path.write_bytes(",".join(header).encode() + b"\n")
    return path
