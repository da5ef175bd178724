"""Outlook's .msg files, as [MS-OXMSG] describes them: a stream for each property of a message."""

import struct
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from compressed_rtf import decompress
from olefile import OleFileIO

from clew.loaders.text.mail.addresses import Mailbox
from clew.loaders.text.mail.charsets import decoded, with_words_decoded
from clew.loaders.text.mail.message import Attached, Message, check_depth
from clew.loaders.text.mail.mime import parse_headers
from clew.loaders.text.mail.replies import body_of_html
from clew.loaders.text.office.rtf import document_of_rtf
from clew.reading import FileLog

_SUBJECT, _HEADERS, _MESSAGE_ID, _BODY, _HTML, _RTF = 0x37, 0x7D, 0x1035, 0x1000, 0x1013, 0x1009
_SENT, _DELIVERED = 0x39, 0xE06
_SENDER_NAMES, _SENDER_ADDRESSES = (0x42, 0xC1A), (0x5D02, 0x65, 0x5D01, 0xC1F)
"""First the one in whose name it was sent."""
_RECIPIENT_TYPE, _NAME, _ADDRESSES = 0xC15, 0x3001, (0x39FE, 0x3003)
_FILE_NAMES, _DATA = (0x3707, 0x3704, _NAME), 0x3701
_CODE_PAGE, _HTML_CODE_PAGE = 0x3FFD, 0x3FDE
_RECIPIENT_FIELDS = {1: "to", 2: "cc", 3: "bcc"}
_CHARSETS = {932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 65001: "utf-8"}
_TICKS_A_DAY = 24 * 60 * 60 * 10**7


def read_outlook(path: Path) -> Message:
    with OleFileIO(str(path)) as file:
        return _message(_Storage(file, file.root, [], header=32), 0)


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(
        self, file: Any, entry: Any, path: list[str], header: int, charset: str = ""
    ) -> None:
        self._file, self._path = file, path
        self._entries = {own.name: own for own in entry.kids}
        if not (table := self._stream("__properties_version1.0")[header:]) and not path:
            raise ValueError("it is no message of Outlook")
        rows = struct.iter_unpack("<2xH4xQ", table[: len(table) // 16 * 16])
        self.numbers: dict[int, int] = dict(rows)
        self._charset = self.charset(_CODE_PAGE) or charset

    def charset(self, id_: int) -> str:
        page = self.numbers.get(id_, 0) & 0xFFFFFFFF
        return _CHARSETS.get(page, f"windows-{page}") if page else ""

    def data(self, id_: int, type_: int = 0x102) -> bytes:
        return self._stream(f"__substg1.0_{id_:04X}{type_:04X}")

    def text(self, *ids: int) -> str:
        """Of the first of these properties that has one."""
        for id_ in ids:
            if unicode := self.data(id_, 0x1F):
                return unicode.decode("utf-16-le", "replace").rstrip("\0")
            if narrow := self.data(id_, 0x1E).rstrip(b"\0"):
                return decoded(narrow, self._charset)
        return ""

    def mailbox(self, names: tuple[int, ...], addresses: tuple[int, ...]) -> Mailbox:
        # Exchange's own addresses have no @.
        address = next((own for own in map(self.text, addresses) if "@" in own), "")
        return Mailbox(with_words_decoded(self.text(*names)), address)

    def within(self, prefix: str, header: int = 8) -> list["_Storage"]:
        return [
            _Storage(self._file, entry, [*self._path, name], header, self._charset)
            for name, entry in sorted(self._entries.items())
            if name.startswith(prefix)
        ]

    def _stream(self, name: str) -> bytes:
        return self._file.openstream([*self._path, name]).read() if name in self._entries else b""


def _message(storage: _Storage, depth: int) -> Message:
    """Only a message that has been delivered has headers."""
    check_depth(depth)
    message = parse_headers(storage.text(_HEADERS))
    message.subject = with_words_decoded(storage.text(_SUBJECT)) or message.subject
    message.id = message.id or storage.text(_MESSAGE_ID)
    message.date = message.date or _day(
        storage.numbers.get(_SENT) or storage.numbers.get(_DELIVERED)
    )
    message.parties = _parties(storage) | {f: own for f, own in message.parties.items() if own}
    message.attachments = [_attachment(own, depth) for own in storage.within("__attach_version")]
    message.body = storage.text(_BODY).strip() or _formatted_body(storage, message.log)
    return message


def _formatted_body(storage: _Storage, log: FileLog) -> str:
    html = storage.text(_HTML) or decoded(storage.data(_HTML), storage.charset(_HTML_CODE_PAGE))
    if html or not (packed := storage.data(_RTF)):
        return body_of_html(html, log)
    return "\n\n".join(p.text for p in document_of_rtf(decompress(packed), log).passages)


def _parties(storage: _Storage) -> dict[str, list[Mailbox]]:
    parties = {"from": [storage.mailbox(_SENDER_NAMES, _SENDER_ADDRESSES)]}
    for recipient in storage.within("__recip_version"):
        # The higher bits are flags.
        field = _RECIPIENT_FIELDS.get(recipient.numbers.get(_RECIPIENT_TYPE, 0) & 3, "to")
        parties.setdefault(field, []).append(recipient.mailbox((_NAME,), _ADDRESSES))
    return parties


def _attachment(storage: _Storage, depth: int) -> Attached:
    name = storage.text(*_FILE_NAMES) or "untitled"
    # A picture in a message of rich text is such a storage too, but has no properties.
    for inner in storage.within(f"__substg1.0_{_DATA:04X}000D", header=24):
        if inner.numbers:
            return Attached(name, _message(inner, depth + 1))
    return Attached(name, storage.data(_DATA))


def _day(ticks: int | None) -> str:
    days = (ticks or 0) // _TICKS_A_DAY
    return str(date(1601, 1, 1) + timedelta(days)) if days < 1_000_000 else ""
