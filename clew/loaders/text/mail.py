"""Mail: single messages, mailboxes and Outlook's files. Attachments are not read."""

import email.policy
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from oxmsg import Message

from clew.loaders.text.document import Document, Passage, iso_date
from clew.loaders.text.layout import passages_of_text
from clew.loaders.text.markup import document_of_html

_QUOTED_LINE = re.compile(r"^>.*$", re.MULTILINE)


def read_message(path: Path) -> Iterator[Document]:
    yield _parsed(path.read_bytes())


def read_mailbox(path: Path) -> Iterator[Document]:
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            document = _parsed(box.get_bytes(key))
            document.is_part = True
            yield document


def read_outlook(path: Path) -> Iterator[Document]:
    message = Message.load(str(path))
    headers = {name.lower(): value for name, value in message.message_headers.items()}
    headers |= {"subject": message.subject, "from": message.sender or ""}
    headers["date"] = str(message.sent_date or "")
    yield _document(headers, message.body or message.html_body or "", is_html=not message.body)


def _parsed(data: bytes) -> Document:
    message: Any = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    if body is None:
        return _document(message, "", is_html=False)
    body.set_param("charset", body.get_content_charset("utf-8"))
    return _document(message, body.get_content(), is_html=body.get_content_subtype() == "html")


def _document(headers: Any, body: str, *, is_html: bool) -> Document:
    """Quoted lines are left out, or a thread would count its first message many times."""

    def header(name: str) -> str:
        return " ".join(str(headers.get(name) or "").split())

    if is_html:
        passages = document_of_html(body, also_skip=("blockquote",)).passages
    else:
        passages = passages_of_text(_QUOTED_LINE.sub("", body))
    return Document(
        passages=[Passage(header("subject"), layout="heading"), *passages],
        title=header("subject") or None,
        id=header("message-id").strip("<>") or None,
        date=iso_date(header("date")),
        columns={name: header(name) for name in ("from", "to", "cc") if header(name)},
    )
