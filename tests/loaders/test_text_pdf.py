"""What a PDF holds besides plain lines."""

import zlib

import pytest

from clew.errors import InputError
from clew.loaders.text.pdf.reading import read_pdf
from tests.documents import counted, pdf, read_with, texts_of, typeset

PICTURE = "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


@pytest.fixture
def read(tmp_path):
    return lambda content: read_with(read_pdf, tmp_path, "a.pdf", content)


def drawn(operators, text=""):
    """A page for `pdf` with a drawing. The text starts at 50, 736."""
    return [f"{text}) ' ET {operators} BT ("]


def with_page_setting(content, setting):
    """PDFium finds the objects again, though they have moved."""
    return content.replace(b"/MediaBox", f"{setting} /MediaBox".encode(), 1)


def test_lists_ranges_letters_and_stars(read):
    page = typeset(
        (
            11,
            0,
            "The mill was built by Lena Brook.^1,2^ A flood closed Orwell Mills.^4-6^ Then Piet",
        ),
        (
            11,
            0,
            "Sandow^b^ paid 10^6^ crowns,^[7]^ or 10^-3^ of it, on the 1^st^ of May.^*^ He left.",
        ),
        (8, 0, "^b^ He was the clerk."),
        (8, 0, "* So it is said."),
    )
    body = (
        "The mill was built by Lena Brook. A flood closed Orwell Mills. Then Piet "
        "Sandow paid 10⁶ crowns, or 10⁻³ of it, on the 1st of May. He left."
    )
    assert read(pdf([page]))[0].passages == [
        (body, 1, None),
        ("He was the clerk.", 1, "note"),
        ("So it is said.", 1, "note"),
    ]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("76 739 m 104 739 l", "Berg left."),
        ("76 734.5 m 104 734.5 l", "Berg never left."),
        ("10 739 m 500 739 l", "Berg never left."),
    ],
    ids=["struck", "underlined", "drawing"],
)
def test_a_line_through_words_strikes_them_out(read, line, text):
    assert texts_of(read(pdf([drawn(f"0.4 w {line} S", "Berg never left.")]))[0]) == [text]


def test_annotations(read):
    notes = (
        "/Annots [<< /Subtype /StrikeOut /QuadPoints [76 745 104 745 76 733 104 733] >> "
        "<< /Subtype /Text /Contents (Why?) >> << /Subtype /Link >> << /Subtype /Highlight >> "
        "<< /Subtype /FileAttachment >> << /Subtype /Widget >>]"
    )
    document, log = read(with_page_setting(pdf([["Berg never left."]]), notes))
    assert texts_of(document) == ["Berg left."]
    assert counted(log) == ["1 comment", "1 embedded file", "1 form field", "1 struck-out text"]


def test_pages_without_text_are_named(read):
    scan, stamped = drawn(PICTURE), drawn(PICTURE, "File 17")
    garbage = [r"\001\002\003\004\005\006\001\002\007"]
    document, log = read(pdf([["Berg left."], scan, stamped, scan, [], scan, garbage]))
    assert texts_of(document) == ["Berg left.", "File 17"]
    assert counted(log) == ["page 5", "page 7", "pages 2–4, 6"]
    assert ["OCR" in line for line in log.omissions] == [True, False, True]


def test_a_font_without_a_character_map(read):
    font = (
        b"/Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< /Subtype /CIDFontType2 "
        b"/BaseFont /X /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) >> >>]"
    )
    glyphs = "".join(f"\\000\\{ord(letter) - 29:03o}" for letter in "The mill was built")
    with pytest.raises(InputError, match="which letters they show"):
        read(pdf([[glyphs]]).replace(b"/Subtype /Type1", font))


def test_a_damaged_page_costs_that_page(read):
    content = pdf([["Berg left."], ["Dahl left."], ["Falk left."]])
    document, log = read(content.replace(b"7 0 R 9 0 R]", b"0 0 R 9 0 R]"))
    assert [p[:2] for p in document.passages] == [("Berg left.", 1), ("Falk left.", 3)]
    assert log.faults == ["page 2: it is damaged"]


def test_a_password(read):
    key = f"<{'ab' * 32}>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >> /Root"
    with pytest.raises(InputError, match="has a password"):
        read(pdf([["Berg left."]]).replace(b"/Root", lock.encode()))


@pytest.mark.parametrize("layers", [1, 2])
def test_a_stream_that_unpacks_too_far_is_refused(read, layers):
    stream = bytes(65 << 20)
    for _ in range(layers):
        stream = zlib.compress(stream, 1)
    header = b"9 0 obj << /Filter [%s] >> stream\n" % (b"/FlateDecode " * layers)
    with pytest.raises(InputError, match="200 times"):
        read(pdf([["Berg left."]]) + header + stream + b"\nendstream endobj")
