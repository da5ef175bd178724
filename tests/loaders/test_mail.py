from datetime import datetime
from email.utils import getaddresses
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oxmsg.domain import constants

from clew.errors import InputError
from clew.loaders.text import mail
from clew.loaders.text.mail.addresses import Mailbox, address_list
from clew.loaders.text.folder import list_files, read_documents
from tests.documents import write_folder


@pytest.fixture
def read(tmp_path):
    def read_(headers, body="Berg left.", name="a.eml"):
        write_folder(tmp_path, {name: f"{headers}\n\n{body}"})
        return read_documents(list_files([tmp_path / name])[0])[0]

    return read_


def parties(document):
    return {name: getaddresses([value]) for name, value in document.columns.items()}


BERG, DAHL = ("Berg, Anna", "a@x.org"), ("", "d@x.org")


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ('To: "Berg, Anna" <a@x.org>,\n d@x.org', [BERG, DAHL]),
        ("To: Berg, Anna <a@x.org>; d@x.org;", [BERG, DAHL]),
        ("To: =?utf-8?Q?Berg,_Anna?= <a@x.org>\nTO: d@x.org\nTo: <d@x.org>", [BERG, DAHL]),
        ("To: Crew: a@x.org (Berg, Anna), d@x.org <d@x.org>;", [BERG, DAHL]),
        ('To: "=?utf-8?b?w4VzYQ==?=" <a@x.org>, Åke <b@x>', [("Åsa", "a@x.org"), ("Åke", "b@x")]),
        (r'To: "Carl \"C\" Dahl" <d@x.org>', [('Carl "C" Dahl', "d@x.org")]),
        ("To: Carl Dahl, Anna Berg </O=FIRM/CN=AB>", [("Carl Dahl", ""), ("Anna Berg", "")]),
        ("To: undisclosed-recipients:;", None),
    ],
)
def test_addresses_are_stored_as_a_list_that_reads_back(read, headers, expected):
    assert parties(read(headers)).get("to") == expected


@given(st.lists(st.text('aÅ,;:@<>()[]."\\', min_size=1), min_size=1, max_size=3))
def test_any_name_reads_back(names):
    boxes = [Mailbox(name, f"n{number}@x.org") for number, name in enumerate(names)]
    assert getaddresses([address_list(boxes)]) == boxes


def test_a_message_of_outlook_without_headers_has_its_recipients(read, monkeypatch):
    def properties(values):
        return SimpleNamespace(str_prop_value=values.get, int_prop_value=values.get)

    recipients = [
        SimpleNamespace(
            name=name,
            email_address=address,
            properties=properties({constants.PID_RECIPIENT_TYPE: type_}),
        )
        for (name, address), type_ in ((BERG, 1), (DAHL, 2), (BERG, 3))
    ]
    sender = {constants.PID_SENDER_NAME: "Falk, E.", constants.PID_SENDER_SMTP_ADDRESS: "f@x.org"}
    message = SimpleNamespace(subject="", body="Hi", sent_date=datetime(2019, 3, 5))
    message.properties, message.recipients = properties(sender), recipients
    monkeypatch.setattr(mail.Message, "load", lambda path: message)
    document = read("", name="a.msg")
    expected = {"from": [("Falk, E.", "f@x.org")], "to": [BERG], "cc": [DAHL], "bcc": [BERG]}
    assert (parties(document), document.date) == (expected, "2019-03-05")


def test_a_message_with_no_text_needs_a_sender_and_a_recipient(read):
    assert read("From: a@x.org\nBcc: d@x.org", "").columns == {"from": "a@x.org", "bcc": "d@x.org"}
    with pytest.raises(InputError, match="has no text"):
        read("From: a@x.org", "")


@pytest.mark.parametrize("date", ["", "soon +1000", "Thu, 1 Jan 1970 00:00:00 +0000", "1 Jan 4501"])
def test_a_message_without_a_true_date_has_none(read, date):
    assert read(f"Date: {date}", "3 May 2019\n\nBerg left.").date is None


@pytest.mark.parametrize(
    "rest",
    [
        "-- \nAnna Berg works at the bank.",
        "\nBest regards,\nAnna Berg\nDirector, Baltic Trade Ltd.\n+371 555 01",
        "Sent from my phone",
        "\nOn 5 Mar 2019, Carl Dahl\n<d@x.org> wrote:\n> Falk paid.",
        "\nOn 5 Mar 2019, Carl Dahl wrote:\nFalk paid.",
        "\nVon: Carl Dahl\nGesendet: 5. März 2019\nAn: Anna Berg\n\nFalk paid.",
        "-----Original Message-----\nFalk paid.",
        "\nFrom: Carl Dahl\nSent: 5 March 2019\nTo: Anna Berg\n\nFalk paid.",
    ],
)
def test_signatures_and_earlier_messages_are_furniture(read, rest):
    subject, *passages = read("Subject: Ship", f"Dear Carl Dahl\n\nBerg left.\n{rest}").passages
    assert subject.layout == "heading"
    assert [p.text for p in passages if not p.layout] == ["Dear Carl Dahl", "Berg left."]
    assert {p.layout for p in passages[2:]} == {"furniture"}


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("To: a", "On 5 Mar 2019, Dahl wrote:\n> Who?\n\nBerg left."),
        ("To: a", "Hello\n\nThanks!\n\nBerg left."),
        ("Content-Type: text/html", "On 5 May Dahl wrote:<blockquote>Who?</blockquote>Berg left."),
    ],
)
def test_an_answer_below_a_quotation_or_thanks_is_prose(read, headers, body):
    assert read(headers, body).passages[-1] == ("Berg left.", None, None)
