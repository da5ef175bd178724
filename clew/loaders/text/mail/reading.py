"""Files of mail to documents: one for each message, and those of its attachments."""

import codecs
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from clew.errors import InputError, cause_of
from clew.loaders.files import most_unpacked, open_input, unpacked_size
from clew.loaders.heads import decode_unicode, is_utf16
from clew.loaders.text.document import ATTACHMENT, Document
from clew.loaders.text.mail.boxes import LARGEST_MESSAGE, box_format, messages_in
from clew.loaders.text.mail.message import Attached, Message
from clew.loaders.text.mail.mime import parse_message, starts_message
from clew.loaders.text.mail.outlook import read_outlook
from clew.progress import Notices, notice, reporting_to
from clew.reading import FileLog

MAIL_SUFFIXES = (".eml", ".emlx", ".mbox", ".mbx", ".msg")

_MESSAGE, _OUTLOOK, _APPLE = "mail message", "Outlook message", "Apple Mail message"
_APPLE_LENGTH = re.compile(r"\d{1,10} *\r?\n")
_DEEPEST_ATTACHMENT = 10
_SUFFIXES = re.compile(r"(?:\.\w{1,10}){0,2}$", re.ASCII)
_LONGEST_NAME = 100


def mail_format(start: str, suffix: str) -> str | None:
    """By the start of the file, since mail programs name their files as they like."""
    if box := box_format(start):
        return box
    if suffix == ".emlx" and _APPLE_LENGTH.match(start):
        return _APPLE
    if suffix == ".eml" or starts_message(start.lstrip(), may_be_memo=suffix in (".txt", ".text")):
        return _MESSAGE
    return _OUTLOOK if suffix == ".msg" else None


class MailReader:
    """Of one file, whose attachments share its limits on nesting and on unpacked size."""

    def __init__(
        self, path: Path, read_attached: Callable[[Path, list[FileLog]], list[Document]]
    ) -> None:
        self._read_attached = read_attached
        self._room = most_unpacked(path.stat().st_size)
        self._depth = 0

    def documents(self, path: Path, format_: str, log: FileLog) -> Iterator[Document]:
        if format_ in (_MESSAGE, _OUTLOOK, _APPLE):
            yield from self._with_attachments(_only_message(path, format_), "", log)
            return
        count = 0
        for number, data in enumerate(messages_in(path, format_), 1):
            place = f"message {number}"
            try:
                documents = list(self._with_attachments(_parsed(data), f"{place}, ", log))
            except MemoryError:
                raise
            except Exception as error:
                log.skip(place, cause_of(error))
                continue
            if not documents:
                log.leave_out(place, "it has no text")
            for document in documents:
                document.is_part = True
                yield document
            count += 1
        log.require_most(path, count)

    def _with_attachments(self, message: Message, place: str, log: FileLog) -> Iterator[Document]:
        document = message.document()
        log.include(message.log, place)
        if document.has_content:
            yield document
        for attachment in message.attachments:
            name = attachment.name[:_LONGEST_NAME]
            logs = [FileLog(name)]
            try:
                attached = self._attached(attachment, logs)
            except InputError as error:
                log.leave_out(f"{place}attachment {name}", str(error))
                continue
            for own in logs:
                log.include(own, f"{place}attachment {name}, ")
            for each in attached:
                if not (each.is_part or each.is_message):
                    each.title = each.title or name
                each.is_part = each.is_attached = True
                each.date = each.date or document.date
                each.columns.setdefault(ATTACHMENT, name)
                if carrier := document.id or document.title:
                    each.columns.setdefault("attached_to", carrier)
                yield each

    def _attached(self, attachment: Attached, logs: list[FileLog]) -> list[Document]:
        if self._depth >= _DEEPEST_ATTACHMENT:
            raise InputError(f"attachments are nested more than {_DEEPEST_ATTACHMENT} deep")
        self._depth += 1
        try:
            if isinstance(attachment.content, Message):
                return list(self._with_attachments(attachment.content, "", logs[0]))
            return self._as_file(attachment.name, attachment.content, logs)
        finally:
            self._depth -= 1

    def _as_file(self, name: str, content: bytes, logs: list[FileLog]) -> list[Document]:
        """The sender chose the name, so only its suffixes reach the disk."""
        with tempfile.TemporaryDirectory(prefix="clew-") as folder:
            path = Path(folder, f"attachment{_SUFFIXES.findall(name)[0]}")
            path.write_bytes(content)
            try:
                self._room -= unpacked_size(path, self._room) if self._room >= 0 else 0
                if self._room < 0:
                    raise InputError("this file's attachments unpack to more than its limit")
                with reporting_to(notices := Notices()):
                    documents = self._read_attached(path, logs)
            except InputError as error:
                raise InputError(str(error).replace(str(path), "it").rstrip(".")) from error
        for message in notices.messages:
            notice(message.replace(str(path), f"The attachment {name}"))
        return documents


def _only_message(path: Path, format_: str) -> Message:
    if format_ == _OUTLOOK:
        return read_outlook(path)
    with open_input(path) as file:
        # Apple puts the message's length above it, and its own notes below.
        length = int(file.readline()) if format_ == _APPLE else LARGEST_MESSAGE + 1
        return _parsed(file.read(min(length, LARGEST_MESSAGE + 1)))


def _parsed(data: bytes) -> Message:
    if len(data) > LARGEST_MESSAGE:
        raise ValueError(f"it is larger than {LARGEST_MESSAGE >> 20} MB")
    if is_utf16(data):
        data = decode_unicode(data).encode()
    return parse_message(data.removeprefix(codecs.BOM_UTF8).lstrip())
