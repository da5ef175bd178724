"""Mailboxes, the parts of a message, and attachments."""

import bz2
import gzip
import mailbox

import pytest
from compressed_rtf import compress

from clew.errors import InputError
from clew.loaders.text.folder import list_files, read_documents
from clew.loaders.text.mail import boxes, reading
from clew.reading import FileLog
from tests.documents import pdf, write_folder
from tests.loaders.packages import damaged_package
from tests.mail import compound_file, mbox, message, properties

LEASE = message("Lease", "Tomas Verne signed it.\n\nFrom Riga it went to Oslo.\n")
AUDIT = message("Audit", "Renée Quill led it.", day=4)
BOTH = [
    ["Audit", "Renée Quill led it."],
    ["Lease", "Tomas Verne signed it.", "From Riga it went to Oslo."],
]


@pytest.fixture
def read(tmp_path):
    """The documents of a file, and its report."""

    def read_(name, content):
        logs = [FileLog(name)]
        (file,) = list_files([write_folder(tmp_path, {name: content}) / name])
        return read_documents(file, logs=logs), logs[0].report()

    return read_


def texts(documents):
    return [[p.text for p in document.passages if p.text] for document in documents]


def texts_in(path):
    return sorted(texts(d for file in list_files([path]) for d in read_documents(file)))


@pytest.mark.parametrize("format_", ["mbox", "Maildir", "MH", "Babyl", "MMDF"])
def test_every_format_of_the_standard_library(tmp_path, format_):
    box = getattr(mailbox, format_)(tmp_path / "Inbox")
    box.add(LEASE)
    (box.add_folder("Sent") if hasattr(box, "add_folder") else box).add(AUDIT)
    box.close()
    if format_ == "Maildir":
        (tmp_path / "Inbox" / "dovecot-uidlist").write_text("3 V1 N2")
    assert texts_in(tmp_path) == BOTH


@pytest.mark.parametrize(
    "files",
    [
        {"Work.mbox/mbox": mbox(LEASE, AUDIT)},
        {"2025-March.txt.gz": gzip.compress(mbox(LEASE, AUDIT), mtime=0)},
        {"Inbox": b"\xef\xbb\xbf" + mbox(LEASE, AUDIT).replace(b"\n", b"\r\n")},
        {"Inbox.sbd/Old mail": mbox(LEASE, AUDIT).replace(b"ida Mon Mar  3 09:00:00 2025", b"")},
        {"a.eml": bytes(LEASE).decode().encode("utf-16"), "b.eml": bytes(AUDIT)},
        {"lease.msg": bytes(LEASE), "1.": bytes(AUDIT)},
        {
            "lease.txt": bytes(LEASE),
            "7.emlx": b"%d\n%b<plist/>" % (len(bytes(AUDIT)), bytes(AUDIT)),
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_mail_is_known_by_its_start(tmp_path, files):
    assert texts_in(write_folder(tmp_path, files)) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "From: Ida <ida@example.org>\nTo: Owen\n\nCall me.",
        "From Riga with love\nNote: Call me.",
        "From 9:00 to 10:30\nTopic: Call me.",
    ],
)
def test_a_memo_is_no_mail(read, text):
    assert read("memo.txt", text)[1].format == "plain text"


def parts(*contents, type_="mixed"):
    """Each is the headers of a part, an empty line and its content."""
    within = "".join(f"--{type_}\n{content}\n" for content in contents)
    return f'Content-Type: multipart/{type_}; boundary="{type_}"\n\n{within}--{type_}--\n'


PICTURE = 'Content-Type: image/png\nContent-Disposition: inline; filename="gate.png"\n\nPNG'
HTML = "Content-Type: text/html\n\n<p>{}</p>".format


@pytest.mark.parametrize(
    "body",
    [
        parts("\nHere is the gate.", PICTURE, "\nRosa Quill holds the key."),
        parts(HTML("Here is the gate."), PICTURE, HTML("Rosa Quill holds the key.")),
        parts(
            "\nHere is the gate.\n\nRosa Quill holds the key.",
            parts(HTML("Here is the gate."), PICTURE, HTML("Rosa Quill holds the key.")),
            type_="alternative",
        ),
        parts(
            f"\nSee the HTML: https://x.org/{'a' * 500}",
            parts(HTML("Here is the gate.</p><p>Rosa Quill holds the key."), PICTURE),
            type_="alternative",
        ),
    ],
    ids=["plain", "html", "both", "stub"],
)
def test_all_of_the_body_is_read_once(read, body):
    documents, report = read("gate.eml", body)
    assert texts(documents) == [["Here is the gate.", "Rosa Quill holds the key."]]
    assert report.skipped == ("attachment gate.png: it is not a kind of document that clew reads",)


def test_attachments_are_documents_of_their_own(read):
    scan, deed = ("scan.pdf", pdf([[]])), ("../Übergabe.pdf", pdf([["Owen Pike sold the mill."]]))
    forward = message("Fwd", "See this.", 5, [message("Deed", "Here.", 4, [deed, scan])])
    (_, _, inner, file), report = read("inbox.mbox", mbox(LEASE, forward))
    assert (inner.title, inner.id, inner.date) == ("Deed", "4@example.org", "2025-03-04")
    assert (file.title, texts([file])) == (deed[0], [["Owen Pike sold the mill."]])
    assert file.date == inner.date
    assert file.columns == {"attachment": deed[0], "attached_to": inner.id}
    assert report.read_as == "2 messages, 2 attached documents"
    (skipped,) = report.skipped
    assert skipped.startswith("message 2, attachment message, attachment scan.pdf: it has no text")


def nested_parts(depth):
    opening = "".join(
        f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth)
    )
    return f"From: a@x.org\n{opening}\nDeep.".encode()


def test_a_damaged_attachment_costs_only_itself(read):
    attachments = [("lease.docx", damaged_package())]
    documents, report = read("a.eml", bytes(message("Lease", "See it.", attachments=attachments)))
    assert texts(documents) == [["Lease", "See it."]]
    assert report.skipped[0].startswith("attachment lease.docx: it is damaged")


def test_a_bad_message_costs_only_itself(read, monkeypatch):
    for module in (boxes, reading):
        monkeypatch.setattr(module, "LARGEST_MESSAGE", 1 << 20)
    large = message("Large", "Word.\n" * 200_000)
    documents, report = read("inbox.mbox", mbox(LEASE, nested_parts(5_000), large, AUDIT))
    assert sorted(texts(documents)) == BOTH
    assert report.skipped == (
        "message 2: its parts are nested more than 50 deep",
        "message 3: it is larger than 1 MB",
    )
    assert texts(read("deep.eml", nested_parts(50))[0]) == [["Deep."]]
    with pytest.raises(InputError, match=r"deep\.eml cannot be read: its parts are nested"):
        read("deep.eml", nested_parts(51))


def test_attachments_within_attachments_share_the_limits(read):
    inner = message("Level 0", "Text.")
    for level in range(1, 13):
        inner = message(f"Level {level}", "Text.", attachments=[("inner.eml", bytes(inner))])
    documents, report = read("deep.eml", bytes(inner))
    assert len(documents) == 11
    assert report.skipped[0].endswith("attachments are nested more than 10 deep")

    packed = [(f"{number}.dat.bz2", bz2.compress(bytes(1 << 20)) * 40) for number in range(4)]
    outer = message("Packed", "Text.", attachments=[message("In", "Text.", 4, packed)])
    documents, report = read("packed.eml", bytes(outer))
    assert ["unpack" in skipped for skipped in report.skipped] == [False, True, True, True]
    assert len(documents) == 2


def test_outlook(read):
    inner = properties(
        {0x37: "Deed", 0x1013: bytearray("<p>Привет</p>", "koi8-r"), 0x3FDE: 20866}, 24
    )
    root = {
        0x37: "Счёт".encode("cp1251"),
        0x3FFD: 1251,
        0x1000: "Falk paid.",
        0xC1A: "=?utf-8?Q?Ren=C3=A9e_Quill?=",
        0xC1F: "/O=FIRM/CN=RQ",
        0x5D01: "q@x.org",
        0x1035: "<1@x.org>",
        0x39: 131962176000000000,
    }
    storages = {
        "__recip_version1.0_#0": properties({0x3001: "Berg, Anna", 0x39FE: "a@x.org", 0xC15: 1}),
        "__recip_version1.0_#1": properties({0x3003: "d@x.org", 0xC15: 2}),
        "__attach_version1.0_#0": properties({0x3707: "a.txt", 0x3701: bytearray(b"Dahl left.")}),
        "__attach_version1.0_#1": properties({0x3001: "Deed"}) | {"__substg1.0_3701000D": inner},
    }
    documents, _ = read("a.msg", compound_file(properties(root, 32) | storages))
    assert texts(documents) == [["Счёт", "Falk paid."], ["Dahl left."], ["Deed", "Привет"]]
    assert (documents[0].id, documents[0].date) == ("1@x.org", "2019-03-05")
    assert documents[0].columns == {
        "from": "Renée Quill <q@x.org>",
        "to": '"Berg, Anna" <a@x.org>',
        "cc": "d@x.org",
    }


def test_the_headers_of_a_delivered_message_of_outlook(read):
    headers = (
        "Microsoft Mail Internet Headers Version 2.0\r\nFrom: =?utf-8?Q?Ren=C3=A9e?= <q@x.org>"
    )
    (document,), _ = read("a.msg", compound_file(properties({0x7D: headers, 0x1000: "Hi."}, 32)))
    assert document.columns == {"from": "Renée <q@x.org>"}


def test_a_body_of_rich_text_or_html_loses_nothing_unseen(read):
    packed = bytearray(compress(rb"{\rtf1 Falk {\strike never }paid.}"))
    outlook = read("a.msg", compound_file(properties({0x1009: packed}, 32)))
    for documents, report in (outlook, read("a.eml", HTML("Falk <s>never</s> paid."))):
        assert texts(documents) == [["Falk paid."]]
        assert report.skipped == ("1 struck-out text: it no longer stands",)
