"""Mail: single messages, mailboxes and Outlook's files. Attachments are not read."""

import email.policy
import mailbox
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from oxmsg import Message
from oxmsg.domain import constants

from clew.loaders.text.addresses import Mailbox, address_list, mailboxes
from clew.loaders.text.document import Document, Passage, iso_date
from clew.loaders.text.markup import document_of_html
from clew.loaders.text.replies import passages_of_body
from clew.reading import FileLog

_PARTIES = ("from", "to", "cc", "bcc")
_RECIPIENT_FIELDS = {1: "to", 2: "cc", 3: "bcc"}
_FIRST_YEAR, _LAST_YEAR = "1971", "2100"
"""A clock that was never set says 1970, and Outlook writes 1601 or 4501 for no date."""


def read_message(path: Path, log: FileLog) -> Iterator[Document]:
    yield _parsed(path.read_bytes())


def read_mailbox(path: Path, log: FileLog) -> Iterator[Document]:
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            document = _parsed(box.get_bytes(key))
            document.is_part = True
            yield document


def read_outlook(path: Path, log: FileLog) -> Iterator[Document]:
    """Only a message that has been delivered has headers."""
    message = Message.load(str(path))
    text = message.properties.str_prop_value(constants.PID_TRANSPORT_MESSAGE_HEADERS)
    headers = email.message_from_string(text or "", policy=email.policy.default)
    fields = {"subject": message.subject, "message-id": headers["message-id"]}
    fields["date"] = headers["date"] or message.sent_date
    parties = _outlook_parties(message) | _parties(headers)
    body = message.body or message.html_body or ""
    yield _document(fields, parties, body, is_html=not message.body)


def _outlook_parties(message: Message) -> dict[str, list[Mailbox]]:
    value = message.properties.str_prop_value
    name = value(constants.PID_SENDER_NAME) or value(constants.PID_SENT_REPRESENTING_NAME)
    address = value(constants.PID_SENDER_SMTP_ADDRESS) or value(constants.PID_SENDER_EMAIL_ADDRESS)
    parties = {"from": [Mailbox(name or "", address or "")]}
    for recipient in message.recipients:
        # The higher bits are flags.
        type_ = (recipient.properties.int_prop_value(constants.PID_RECIPIENT_TYPE) or 0) & 3
        own = parties.setdefault(_RECIPIENT_FIELDS.get(type_, "to"), [])
        own.append(Mailbox(recipient.name, recipient.email_address))
    return parties


def _parsed(data: bytes) -> Document:
    message: Any = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    if body is None:
        return _document(message, _parties(message), "", is_html=False)
    body.set_param("charset", body.get_content_charset("utf-8"))
    is_html = body.get_content_subtype() == "html"
    return _document(message, _parties(message), body.get_content(), is_html=is_html)


def _parties(message: Any) -> dict[str, list[Mailbox]]:
    parties: dict[str, list[Mailbox]] = {}
    for name, header in message.raw_items():
        if name.lower() in _PARTIES:
            parties.setdefault(name.lower(), []).extend(mailboxes(header))
    return parties


def _document(
    headers: Any, parties: Mapping[str, list[Mailbox]], body: str, *, is_html: bool
) -> Document:
    def header(name: str) -> str:
        return " ".join(str(headers.get(name) or "").split())

    has_hidden_quote = is_html and "<blockquote" in body.lower()
    if is_html:
        blocks = document_of_html(body, also_skip=("blockquote",)).passages
        body = "\n\n".join(block.text for block in blocks)
    passages = passages_of_body(body, has_hidden_quote=has_hidden_quote)
    date = iso_date(header("date"))
    lists = {name: address_list(parties.get(name, ())) for name in _PARTIES}
    return Document(
        passages=[Passage(header("subject"), layout="heading"), *passages],
        title=header("subject") or None,
        id=header("message-id").strip("<>") or None,
        date=date if date and _FIRST_YEAR <= date < _LAST_YEAR else None,
        columns={name: addresses for name, addresses in lists.items() if addresses},
        is_message=True,
    )
