"""A message, whichever format held it, and the document that it becomes."""

import re
from dataclasses import dataclass, field
from email.utils import parsedate_tz
from typing import NamedTuple

from clew.loaders.text.document import Document, Passage, iso_date
from clew.loaders.text.mail.addresses import Mailbox, address_list
from clew.loaders.text.mail.replies import passages_of_body
from clew.reading import FileLog

PARTIES = ("from", "to", "cc", "bcc")
_DEEPEST = 50
"""How far the parts of a message may be nested, the attached messages among them."""

_FIRST_YEAR, _LAST_YEAR = "1971", "2100"
"""A clock that was never set says 1970, and Outlook writes 1601 or 4501 for no date."""
_BRACKETED = re.compile(r"<([^<>]*)>")


class Attached(NamedTuple):
    name: str
    content: "bytes | Message"


@dataclass
class Message:
    subject: str = ""
    id: str = ""
    date: str = ""
    """These three are as the headers have them, decoded."""
    parties: dict[str, list[Mailbox]] = field(default_factory=dict)
    body: str = ""
    """Plain text, with `>` before quoted lines."""
    attachments: list[Attached] = field(default_factory=list)
    log: FileLog = field(default_factory=lambda: FileLog(""))
    """What is left out of its body."""

    def document(self) -> Document:
        subject, bracketed = " ".join(self.subject.split()), _BRACKETED.search(self.id)
        lists = {name: address_list(self.parties.get(name, ())) for name in PARTIES}
        return Document(
            passages=[Passage(subject, layout="heading"), *passages_of_body(self.body)],
            title=subject or None,
            id=" ".join((bracketed[1] if bracketed else self.id).split()) or None,
            date=_day(self.date),
            columns={name: addresses for name, addresses in lists.items() if addresses},
            is_message=True,
        )


def check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise ValueError(f"its parts are nested more than {_DEEPEST} deep")


def _day(header: str) -> str | None:
    """In the sender's time zone."""
    parts = parsedate_tz(header)
    day = iso_date("{:04}-{:02}-{:02}".format(*parts) if parts else header)
    return day if day and _FIRST_YEAR <= day < _LAST_YEAR else None
