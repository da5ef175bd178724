"""Small messages for tests, in MIME and as Outlook saves them."""

import struct
from email.message import EmailMessage

_END, _FREE, _SECTOR, _MINI_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 512, 64


def message(subject, body, day=3, attachments=(), sender="Ida Marsh <ida@example.org>"):
    """An attachment is another message, or a file's name and bytes."""
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = sender, "desk@example.org", subject
    made["Date"], made["Message-ID"] = f"{day} Mar 2025 09:00 +0000", f"<{day}@example.org>"
    made.set_content(body)
    for attached in attachments:
        if isinstance(attached, EmailMessage):
            made.add_attachment(attached)
        else:
            made.add_attachment(attached[1], "application", "octet-stream", filename=attached[0])
    return made


def mbox(*messages):
    return b"".join(b"From ida Mon Mar  3 09:00:00 2025\n%b\n" % bytes(each) for each in messages)


def properties(values, header=8):
    """The streams of Outlook's properties. Bytes are an 8-bit text, and a bytearray is binary."""
    streams, table = {}, bytes(header)
    for id_, value in values.items():
        type_ = {int: 3, str: 0x1F, bytes: 0x1E, bytearray: 0x102}[type(value)]
        table += struct.pack("<HH4xQ", type_, id_, value if type_ == 3 else len(value))
        if type_ != 3:
            data = value.encode("utf-16-le") if type_ == 0x1F else bytes(value)
            streams[f"__substg1.0_{id_:04X}{type_:04X}"] = data
    return streams | {"__properties_version1.0": table}


def compound_file(root):
    """From nested dicts of short streams, as [MS-CFB] describes it. It holds about 50 kB."""
    entries, short, short_table = [], bytearray(), []

    def add(name, content, has_next):
        number = len(entries)
        entries.append(None)
        is_storage, start = isinstance(content, dict), len(short_table)
        if is_storage:
            for count, (own, inner) in enumerate(content.items(), 1):
                add(own, inner, count < len(content))
        else:
            short.extend(_padded(content, _MINI_SECTOR))
            short_table.extend(_chain(start, len(short) // _MINI_SECTOR))
        child, size = (number + 1, 0) if is_storage else (_FREE, len(content))
        links = len(entries) if has_next else _FREE, child
        entries[number] = [name, 1 if is_storage else 2, *links, 0 if is_storage else start, size]

    add("Root Entry", root, False)
    entries[0][1], entries[0][4:] = 5, (1, len(short))
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, type_, 1, _FREE, *rest
        )
        for name, type_, *rest in entries
    )
    table, starts, sectors = [0xFFFFFFFD], [], b""
    for part in (short, _numbers(short_table), directory):
        starts.append(len(table))
        sectors += _padded(part, _SECTOR)
        table += _chain(len(table), 1 + len(sectors) // _SECTOR)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9I",
        62,
        3,
        0xFFFE,
        9,
        6,
        1,
        starts[2],
        0,
        4096,
        starts[1],
        starts[2] - starts[1],
        _END,
        0,
        0,
    )
    return header.ljust(_SECTOR, b"\xff") + _numbers(table) + sectors


def _chain(start, end):
    return [*range(start + 1, end), _END]


def _numbers(numbers):
    return _padded(struct.pack(f"<{len(numbers)}I", *numbers), _SECTOR, b"\xff")


def _padded(data, unit, filler=b"\0"):
    return bytes(data) + filler * (-len(data) % unit)
