"""The senders and recipients of mail, as address lists that `email.utils.getaddresses` reads."""

import re
from collections.abc import Iterable, Iterator
from email.utils import quote
from typing import NamedTuple

from clew.loaders.text.mail.charsets import ENCODED_WORD, with_words_decoded

_QUOTED = r'"(?:[^"\\]|\\.){0,500}"'
_ENTRY = re.compile(rf"((?:{_QUOTED}|{ENCODED_WORD}|\([^()]*\)|<[^<>]*>|[^,;:])*)([,;:]?)")
_NAMED = re.compile(r"(.*)<([^<>]*)>[^<>]*")
_COMMENTED = re.compile(r"([^\s()]+) ?\((.*)\)")
_OBSCURED = re.compile(r"^([\w.+-]+) at ([\w-]+(?:\.[\w-]+)+)(?= \(|$)")
"""As the archives of mailing lists write an address."""
_QUOTING = re.compile(r'\\(.)|"')
_ADDRESS = re.compile(r'[^\s"(),:;<>@\[\]\\/]+|[^\s"(),:;<>@\[\]\\]+@[^\s"(),:;<>@\[\]\\]+')
_SPECIAL = re.compile(r'["(),.:;<>@\[\]\\]')
_LONGEST_NAME = 1_000


class Mailbox(NamedTuple):
    name: str
    address: str


def mailboxes(header: str) -> Iterator[Mailbox]:
    """Those of a header that is not yet decoded.

    The standard library gives up on what mail programs often write: semicolons between
    addresses, or a name with a comma or an @ and no quotation marks.
    """
    surname = ""
    for entry, separator in _ENTRY.findall(" ".join(header.split())):
        if separator == ":" or not (entry := entry.strip()):  # The name of a group.
            continue
        name, address = _mailbox(entry)
        if surname and name and address and " " not in surname:
            name = f"{surname}, {name}"
        elif surname:
            yield _mailbox(surname)
        surname = entry if separator == "," and {*entry}.isdisjoint("<@") else ""
        if not surname:
            yield Mailbox(name, address)
    if surname:
        yield _mailbox(surname)


def address_list(found: Iterable[Mailbox]) -> str:
    """Each once. A name with no address is written `Anna Berg <>`."""
    entries = []
    for name, address in found:
        address = address if _ADDRESS.fullmatch(address) else ""
        name = " ".join(name.split()).strip("'")
        if name and name != address:
            shown = f'"{quote(name)}"' if _SPECIAL.search(name) else name
            entries.append(f"{shown} <{address}>")
        elif address:
            entries.append(address)
    return ", ".join(dict.fromkeys(entries))


def _mailbox(entry: str) -> Mailbox:
    entry = _OBSCURED.sub(r"\1@\2", entry)
    if named := _NAMED.fullmatch(entry):
        name, address = named.groups()
    elif commented := _COMMENTED.fullmatch(entry):
        address, name = commented.groups()
    elif _ADDRESS.fullmatch(entry) and not entry.startswith("=?"):
        name, address = "", entry
    else:
        name, address = entry, ""
    name = _QUOTING.sub(r"\1", name[:_LONGEST_NAME])
    return Mailbox(with_words_decoded(name).strip(), address.strip())
