"""Opens an input file, plain or packed with bzip2, gzip or xz, whatever its name says."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from clew.errors import InputError, cause_of
from clew.parallel import cores, map_ahead
from clew.progress import stage

MAX_RATIO = 200

_ALWAYS_UNPACKED = 64 << 20
_LARGEST_PACKAGE = 1 << 30
_CHUNK = 1 << 20
_BZIP2_START = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)")
"""The second is that of an empty file."""
_BZIP2_STREAM = re.compile(rb"BZh[1-9]1AY&SY")
# A larger stream is not held in memory, but unpacked bit by bit on one core.
_MAX_PACKED_STREAM = 8 << 20
_MAX_UNPACKED_STREAM = 64 << 20
_PACKED_SUFFIX = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)
_OTHER_ARCHIVES = {b"PK\x03\x04": "zip", b"7z\xbc\xaf\x27\x1c": "7z", b"\x28\xb5\x2f\xfd": "zstd"}


def unpacked_name(path: Path) -> str:
    return _PACKED_SUFFIX.sub("", path.name)


def suffix_of(path: Path) -> str:
    """In lower case, of the unpacked file. A number is none: `notes.2024`."""
    suffix = Path(unpacked_name(path)).suffix.lower()
    return "" if suffix[1:].isdigit() else suffix


@contextmanager
def open_input(path: Path) -> Iterator[BinaryIO]:
    """`read_chunks` as a file object."""
    with closing(read_chunks(path)) as chunks:
        yield io.BufferedReader(ChunkReader(chunks), _CHUNK)


def read_chunks(path: Path) -> Generator[bytes, None, None]:
    """The unpacked content, piece by piece. Shows progress, and raises only `InputError`."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the files in it.")
    try:
        size = path.stat().st_size or None
        with path.open("rb") as file, stage(f"Reading {path.name}", size) as advance:
            done = unpacked = 0
            for chunk in _unpack(path, file):
                unpacked += len(chunk)
                position = max(done, file.tell()) if file.seekable() else unpacked
                check_unpacked_size(path, position, unpacked)
                yield chunk
                advance(position - done)
                done = position
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist.") from error
    except EOFError as error:
        raise InputError(
            f"{path} is incomplete: its compressed data ends early. Download or copy it again."
        ) from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or f"its compressed data is damaged ({error})"
        raise InputError(f"{path} cannot be read: {cause}.") from error


def most_unpacked(packed: int) -> int:
    return max(_ALWAYS_UNPACKED, MAX_RATIO * packed)


def unpacked_size(path: Path, most: int) -> int:
    """Of a package or a packed file. Counting stops past `most`."""
    if zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as package:
                return sum(entry.file_size for entry in package.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{path} is damaged: {cause_of(error)}.") from error
    size = 0
    with closing(read_chunks(path)) as chunks:
        while size <= most and (chunk := next(chunks, b"")):
            size += len(chunk)
    return size


def check_unpacked_size(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > most_unpacked(packed):
        raise InputError(
            f"{path} unpacks to over {MAX_RATIO} times its size, which real data hardly does. "
            "If you trust it, unpack it yourself."
        )


def check_package(path: Path) -> None:
    """For the formats that are zip archives, such as those of Office."""
    if not zipfile.is_zipfile(path):
        raise InputError(f"{path} is damaged, has a password, or is in an older Office format.")
    unpacked = unpacked_size(path, _LARGEST_PACKAGE)
    check_unpacked_size(path, path.stat().st_size, unpacked)
    if unpacked > _LARGEST_PACKAGE:
        raise InputError(f"{path} unpacks to more than 1 GB.")


def unpacking(file: io.BufferedReader) -> io.BufferedIOBase:
    """The content of a file, packed or not. The caller closes the file."""
    start = file.peek(10)
    if _BZIP2_START.match(start):
        return bz2.BZ2File(file)
    if start.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    return lzma.LZMAFile(file) if start.startswith(b"\xfd7zXZ\x00") else file


def _unpack(path: Path, file: io.BufferedReader) -> Iterator[bytes]:
    start = file.peek(10)
    for magic, kind in _OTHER_ARCHIVES.items():
        if start.startswith(magic):
            raise InputError(f"{path} is a {kind} archive. Unpack it, or use bzip2, gzip or xz.")
    if _BZIP2_START.match(start) and file.seekable():
        yield from _unpack_bzip2_streams(file)
        if file.peek(1):
            yield from iter(partial(bz2.BZ2File(file).read, _CHUNK), b"")
    else:
        yield from iter(partial(unpacking(file).read, _CHUNK), b"")


def _unpack_bzip2_streams(file: BinaryIO) -> Iterator[bytes]:
    """Unpack streams on all cores. Leaves the file at the first that is too large or damaged."""
    done = 0
    with ThreadPoolExecutor(cores()) as pool:
        for size, content in map_ahead(pool, _unpack_stream, _bzip2_streams(file), 2 * cores()):
            if content is None:
                break
            done += size
            for start in range(0, len(content), _CHUNK):
                yield content[start : start + _CHUNK]
    file.seek(done)


def _bzip2_streams(file: BinaryIO) -> Iterator[bytes]:
    rest = b""
    while chunk := file.read(_CHUNK):
        rest += chunk
        start = 0
        for following in _BZIP2_STREAM.finditer(rest, 1):
            yield rest[start : following.start()]
            start = following.start()
        rest = rest[start:]
        if len(rest) > _MAX_PACKED_STREAM:
            return
    yield rest


def _unpack_stream(stream: bytes) -> tuple[int, bytes | None]:
    unpacker = bz2.BZ2Decompressor()
    try:
        content = unpacker.decompress(stream, _MAX_UNPACKED_STREAM)
    except OSError:
        return 0, None
    return len(stream), content if unpacker.eof and not unpacker.unused_data else None


class ChunkReader(io.RawIOBase):
    """Chunks of bytes as a stream. The first empty one ends it."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._current.readinto(buffer):
            return size
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.readinto(buffer)
