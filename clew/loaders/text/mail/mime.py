"""A message in MIME: its headers, all the parts of its body, and its attachments."""

import base64
import email.message
import email.policy
import mimetypes
import re
from collections.abc import Iterator, Sequence
from email.errors import MissingHeaderBodySeparatorDefect
from email.parser import BytesHeaderParser, BytesParser
from typing import Any

from clew.loaders.text.mail.addresses import Mailbox, mailboxes
from clew.loaders.text.mail.charsets import decoded, with_words_decoded
from clew.loaders.text.mail.message import PARTIES, Attached, Message, check_depth
from clew.loaders.text.mail.replies import body_of_html, unwrapped
from clew.reading import FileLog

_FIELD = re.compile(r"(?m)^([!-9;-~]+):")
_HEAD = re.compile(r"(?:[!-9;-~]+:.*(?:\n[ \t].*)*(?:\n|\Z))+")
_OF_PROGRAMS = {"message-id", "mime-version", "received", "return-path", "content-type"}
_OF_PEOPLE = {"from", "to", "subject", "date"}
_KNOWN_FIELD = re.compile(rf"(?i)\n(?:{'|'.join(_OF_PROGRAMS | _OF_PEOPLE)}):".encode())
_NO_FIELD = re.compile(rb"\n(?![!-9;-~]+:|[ \t])")
_ADDRESS = re.compile(r"https?://\S+")
_OFFICE_SUFFIXES = {
    "wordprocessingml": ".docx",
    "spreadsheetml": ".xlsx",
    "presentationml": ".pptx",
}
"""Python knows these types only if the system does."""
_NO_BODY = ("text/calendar", "text/vcard", "text/x-vcard", "text/rfc822-headers", "text/csv")
_TEXT_FILES = ("text/plain", "text/csv", "text/html")
_MESSAGES = ("message/rfc822", "message/global")
_LONGEST_STUB, _FAR_LONGER = 400, 1.5


class _Part(email.message.Message):
    """It stops the parser at the limit, since each level slows every line within it."""

    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        check_depth(payload.depth)
        super().attach(payload)


def starts_message(start: str, *, may_be_memo: bool) -> bool:
    """A memo has From, To and Date too, but none of the headers that only programs write."""
    if not (head := _HEAD.match(start)):
        return False
    names = {name.lower() for name in _FIELD.findall(head[0])}
    if len(names & (_OF_PROGRAMS | _OF_PEOPLE)) < 2:
        return False
    return not names.isdisjoint(_OF_PROGRAMS) or (not may_be_memo and "@" in head[0])


def parse_message(data: bytes) -> Message:
    # The newer policy fails on malformed headers, and takes several times as long.
    parser = BytesParser(_Part, policy=email.policy.compat32)
    root = parser.parsebytes(data)
    if any(isinstance(defect, MissingHeaderBodySeparatorDefect) for defect in root.defects):
        root = parser.parsebytes(_with_headers_folded(data))
    return _message(root)


def _with_headers_folded(data: bytes) -> bytes:
    """A header that goes on without an indent would end all the headers below it."""
    head = re.split(rb"\n\r?\n", data, maxsplit=1)[0]
    end = max((found.start() for found in _KNOWN_FIELD.finditer(head)), default=0)
    return _NO_FIELD.sub(b"\n ", data[:end]) + data[end:]


def parse_headers(text: str) -> Message:
    """Exchange puts a line of its own above them."""
    first = _FIELD.search(text)
    head = text[first.start() :] if first else ""
    return _headed(BytesHeaderParser().parsebytes(head.encode(errors="replace")))


def _message(root: Any) -> Message:
    message, contents = _headed(root), list(_contents(root))
    message.body, message.attachments = _body(contents, message.log), _attachments(contents)
    return message


def _headed(root: Any) -> Message:
    """With all that its headers say."""
    headers: dict[str, str] = {}
    parties: dict[str, list[Mailbox]] = {}
    for name, value in root.raw_items():
        if (name := name.lower()) in PARTIES:
            parties.setdefault(name, []).extend(mailboxes(_header_text(root, value)))
        elif name in ("subject", "message-id", "date"):
            headers.setdefault(name, _header_text(root, value))
    subject = with_words_decoded(" ".join(headers.get("subject", "").split()))
    return Message(subject, headers.get("message-id", ""), headers.get("date", ""), parties)


def _header_text(part: Any, value: str) -> str:
    """Bytes beyond ASCII are UTF-8 by the standard, and in older mail in the body's charset."""
    if value.isascii():
        return value
    data = value.encode("ascii", "surrogateescape")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return decoded(data, next(filter(None, part.get_charsets()), None))


def _contents(part: Any) -> Iterator[_Part | Attached]:
    """The parts of the body in their order, and the attachments."""
    type_ = part.get_content_type()
    if type_ in _MESSAGES:
        yield Attached(_file_name(part) or "message", _attached_message(part))
    elif type_.startswith("message/"):  # A report of delivery, or a pointer to a file.
        yield Attached(type_.partition("/")[2], b"")
    elif type_ == "multipart/alternative" and part.is_multipart():
        yield from _one_version(part.get_payload())
    elif part.is_multipart():
        yield from (content for own in part.get_payload() for content in _contents(own))
    elif _is_body(part, type_):
        yield part
    else:
        yield _attachment(part, type_)


def _is_body(part: Any, type_: str) -> bool:
    # A multipart that has no parts has lost its boundary.
    is_text = type_.startswith(("text/", "multipart/")) and type_ not in _NO_BODY
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return is_text and not is_attached


def _body(contents: Sequence[_Part | Attached], log: FileLog) -> str:
    return "\n\n".join(_text(part, log) for part in contents if isinstance(part, _Part))


def _text(part: Any, log: FileLog) -> str:
    text = decoded(part.get_payload(decode=True) or b"", part.get_content_charset())
    if part.get_content_type().startswith("text/html"):
        return body_of_html(text, log)
    if str(part.get_param("format")).lower() == "flowed":
        return unwrapped(text, drops_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _one_version(versions: Sequence[Any]) -> list[_Part | Attached]:
    """The plain one, unless that only points to the HTML. Any version may have attachments."""

    def length(contents: Sequence[_Part | Attached]) -> int:
        return len(_ADDRESS.sub("", _body(contents, FileLog(""))).strip())

    plain_first = sorted(versions, key=lambda part: part.get_content_type() != "text/plain")
    every = [list(_contents(part)) for part in plain_first]
    chosen = every[0] if every else []
    if (own := length(chosen)) < _LONGEST_STUB:
        chosen = next((other for other in every[1:] if length(other) > _FAR_LONGER * own), chosen)
    body = [part for part in chosen if isinstance(part, _Part)]
    return [*body, *(each for contents in every for each in _attachments(contents))]


def _attached_message(part: Any) -> bytes | Message:
    (inner,) = part.get_payload()
    # The standard forbids it, so the parser has taken the encoded message for a body.
    if str(part["content-transfer-encoding"]).lower() == "base64" and not inner.keys():
        return base64.b64decode(f"{inner.get_payload()}==")
    return _message(inner)


def _attachment(part: Any, type_: str) -> Attached:
    name, data = _file_name(part) or "untitled", part.get_payload(decode=True) or b""
    if not name.rpartition(".")[2][:1].isalpha() or "." not in name:
        office = (suffix for word, suffix in _OFFICE_SUFFIXES.items() if word in type_)
        name += next(office, mimetypes.guess_extension(type_) or "")
    # Its file would no longer say what charset it has.
    if type_ in _TEXT_FILES and (charset := part.get_content_charset()):
        data = decoded(data, charset).encode("utf-8-sig")
    return Attached(name, data)


def _file_name(part: Any) -> str:
    """From the raw headers, since `get_filename` loses the bytes beyond ASCII."""
    readable = email.message.Message()
    for name, value in part.raw_items():
        readable[name] = _header_text(part, value)
    return " ".join(with_words_decoded(readable.get_filename("")).split())


def _attachments(contents: Sequence[_Part | Attached]) -> list[Attached]:
    return [content for content in contents if isinstance(content, Attached)]
