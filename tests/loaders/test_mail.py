import base64
from email.utils import getaddresses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.errors import InputError
from clew.loaders.text.folder import list_files, read_documents
from clew.loaders.text.mail.addresses import Mailbox, address_list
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


def test_a_message_with_no_text_needs_a_sender_and_a_recipient(read):
    assert read("From: a@x.org\nBcc: d@x.org", "").columns == {"from": "a@x.org", "bcc": "d@x.org"}
    with pytest.raises(InputError, match="has no text"):
        read("From: a@x.org", "")


@pytest.mark.parametrize("date", ["", "soon +1000", "Thu, 1 Jan 1970 00:00:00 +0000", "1 Jan 4501"])
def test_a_message_without_a_true_date_has_none(read, date):
    assert read(f"Date: {date}", "3 May 2019\n\nBerg left.").date is None


def laid_out(document, layout):
    return [passage.text for passage in document.passages if passage.layout == layout]


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAnna Berg works at the bank.",
        "\nBest regards,\nAnna Berg\nDirector, Baltic Trade Ltd.\n+371 555 01",
        "Sent from my phone",
        "-----BEGIN PGP SIGNATURE-----\niD8DBQE9\n-----END PGP SIGNATURE-----",
    ],
)
def test_a_signature_is_furniture(read, signature):
    document = read("Subject: Ship", f"Dear Carl Dahl\n\nBerg left.\n{signature}")
    assert laid_out(document, "heading") == ["Ship"]
    assert laid_out(document, None) == ["Dear Carl Dahl", "Berg left."]
    assert {passage.layout for passage in document.passages[3:]} == {"furniture"}


def test_two_dashes_above_a_long_text_start_no_signature(read):
    assert not laid_out(read("To: a", "News\n--\n" + "Berg left.\n" * 30), "furniture")


@pytest.mark.parametrize(
    "earlier",
    [
        "On 5 Mar 2019, Carl Dahl\n<d@x.org> wrote:\n> Falk\n> paid.",
        "On 5 Mar 2019, Carl Dahl wrote:\nFalk paid.",
        "05.03.2019 14:20 пользователь Carl Dahl написал:\n\n> Falk paid.\n>\n> -- \n> Carl Dahl",
        "Von: Carl Dahl\nGesendet: 5. März 2019\nAn: Anna Berg\n\nFalk paid.",
        "-----Original Message-----\nFalk paid.\n\nRegards,\nCarl Dahl",
        "From: Carl Dahl\nTo: Anna Berg;\n  Edith Falk\nSubject: Ship\n\nFalk paid.",
        "Begin forwarded message:\n\n> From: Carl Dahl\n> Reply-To: Eva Holm\n>\n> Falk paid.",
    ],
)
def test_an_earlier_message_is_quoted_without_its_header_and_signature(read, earlier):
    document = read("To: a", f"Berg left.\n\n{earlier}")
    assert (laid_out(document, None), laid_out(document, "quoted")) == (
        ["Berg left."],
        ["Falk paid."],
    )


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


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("iso-8859-8-i", "iso-8859-8", "שלום. The invoice came."),
        ("unknown-8bit", "cp1252", "Renée Müller paid the café’s bill for the crème brûlée."),
        ("windows-31j", "cp932", "髙橋さんは①番です。"),
        ("x-gbk", "gbk", "朱镕基访问了港口。"),
        ("gb2312", "gbk", "朱镕基访问了港口。"),
        ("iso-8859-1", "cp1252", "Berg’s “fee” was 5 €."),
        ("us-ascii", "utf-8", "Åsa Müller paid."),
        ("ks_c_5601-1987", "cp949", "똠방각하가 왔다."),
        ("no such thing", "utf-8", "Åsa Müller paid."),
    ],
)
def test_a_charset_means_what_it_does_to_a_mail_program(read, charset, codec, text):
    data = base64.b64encode(text.encode(codec)).decode()
    word = f"=?{charset.replace(' ', '')}?B?{data}?="
    headers = (
        f'Subject: {word}\nFrom: {word} <a@x.org>\nContent-Type: text/plain; charset="{charset}"'
    )
    document = read(f"{headers}\nContent-Transfer-Encoding: base64", data)
    assert [passage.text for passage in document.passages] == [text, text]
    assert parties(document)["from"] == [(text, "a@x.org")]


@pytest.mark.parametrize(
    "header",
    [
        "Message-ID: <>",
        "Message-ID: <[x@>",
        'To: "Berg <a@x.org, :;@[',
        "To: a@",
        "Cc: =?utf-8?B?=====?= <a@x.org>",
        "Date: Tue, 45 Mar 99999 99:99 +9999",
        "Content-Type: text/plain; charset*=x'y'%ZZ; name*0*",
        'Content-Type: multipart/mixed; boundary="missing"',
        "Content-Transfer-Encoding: 9bit",
    ],
)
def test_a_malformed_header_costs_no_text(read, header):
    document = read(f"From: b@x.org\n{header}")
    assert laid_out(document, None) == ["Berg left."]
    assert document.id in (None, "[x@")


def test_headers_that_are_split_within_a_letter_or_not_encoded(tmp_path):
    write_folder(
        tmp_path,
        {
            "a.eml": b"Subject: Re: =?utf-8?Q?Gr=C3?=\n =?utf-8?Q?=BC=C3=9Fe?= aus Kiel\n\nHi",
            "b.eml": "Subject: Привет\nContent-Type: text/plain; charset=koi8-r\n\nHi".encode(
                "koi8-r"
            ),
        },
    )
    titles = [read_documents(file)[0].title for file in list_files([tmp_path])]
    assert titles == ["Re: Grüße aus Kiel", "Привет"]


def test_flowed_lines_are_joined(read):
    headers = "Content-Type: text/plain; format=flowed; delsp=yes"
    document = read(headers, "Anna  \nBerg sold the ware \nhouse.\n> Carl  \n> Dahl paid.")
    assert [p.text for p in document.passages[1:]] == [
        "Anna Berg sold the warehouse.",
        "Carl Dahl paid.",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "Hi Owen,\n\nThanks!\n\nKarl Holm joined Baltic Freight in May 2024.",
        "News\n--\nRosa Quill hired Tomas Verne.",
        "On 3 March 2024 the auditor wrote:\n\nI then hired Tomas Verne.",
        "From: Riga\nTo: Oslo\nDate: 3 March\n\nI then hired Tomas Verne.",
    ],
)
def test_the_senders_own_sentences_are_prose(read, body):
    assert read("To: a", body).passages[-1] == (body.rpartition("\n")[2], None, None)


def test_a_header_that_goes_on_without_an_indent(read):
    headers = "Received: from x\nby y with SMTP\nFrom: ida at x.org (Ida Marsh)\nSubject: Ship"
    document = read(headers)
    assert (document.title, parties(document)) == ("Ship", {"from": [("Ida Marsh", "ida@x.org")]})
    assert laid_out(document, None) == ["Berg left."]
