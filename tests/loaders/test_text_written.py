"""One text and one deck in each format.

LibreOffice 7.4 wrote the files in `written` from `mill.fodt` and `deck.fodp`, as with
`soffice --headless --convert-to docx mill.fodt`.
"""

from pathlib import Path

import pytest

from clew.loaders.text.html.epub import read_epub
from clew.loaders.text.html.markup import read_html
from clew.loaders.text.office.microsoft import read_slides, read_word
from clew.loaders.text.office.opendocument import read_opendocument
from clew.loaders.text.office.rtf import read_rtf
from clew.loaders.text.pdf.reading import read_pdf
from clew.reading import FileLog
from tests.documents import counted, texts_of

READERS = {
    ".docx": read_word,
    ".pptx": read_slides,
    ".odt": read_opendocument,
    ".odp": read_opendocument,
    ".rtf": read_rtf,
    ".pdf": read_pdf,
    ".html": read_html,
    ".epub": read_epub,
}
MILL = (
    "The mill was built by Lena Brook. A flood later closed Orwell Mills. The claim was settled by "
    "Piet Sandow in the autumn. Nobody thanked Li for it. It fell. It has 80 m2, 10⁶ bricks and no "
    "CO2 since the 1st of May."
)
NOTES = [
    "Parish book of Orwell.",
    "So says Nora Vale.",
    "He left for Riga.",
    "Letters of Ida Marsh.",
]


def read(name):
    path, log = Path(__file__).parent / "written" / name, FileLog(name)
    (document,) = READERS[path.suffix](path, log)
    return document, log


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "pdf", "html", "epub"])
def test_notes_boxes_and_struck_text(suffix):
    document, _ = read(f"mill.{suffix}")
    texts = texts_of(document)
    lease = "Tomas Verne signed the lease for Halden Freight."
    assert {MILL, "Press contact", "Rosa Quill", lease} <= set(texts)
    assert texts.count("Press contact") == 1
    assert [p.text for p in document.passages if p.layout == "note"] == NOTES
    assert any(text.startswith("Åsa paid Edith Falk in Łódź, 東京") for text in texts)
    assert document.title == "Mill"


# In HTML and EPUB, LibreOffice writes deleted text as ordinary text.
@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "pdf"])
def test_tracked_changes_are_accepted(suffix):
    assert (
        "The accused are Tomas Verne. The witnesses are Owen Pike and Rosa Quill. "
        "The ship went south."
    ) in " ".join(texts_of(read(f"mill.{suffix}")[0]))


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf"])
def test_tables_and_what_is_left_out(suffix):
    document, log = read(f"mill.{suffix}")
    assert {"Dahl | Oslo | Bergen", "Falk | Riga | Tartu", "The end."} <= set(texts_of(document))
    assert document.passages[0] == ("The old mill", None, "heading")
    assert document.columns == {"created": "2021-03-04"}
    assert counted(log) == [
        "1 comment",
        "1 hidden text",
        "1 struck-out text",
        "2 page headers and footers",
        "2 tracked deletions",
    ]


@pytest.mark.parametrize("suffix", ["pptx", "odp"])
def test_slides(suffix):
    document, log = read(f"deck.{suffix}")
    assert document.passages == [
        ("The old mill", 1, "heading"),
        ("Lena Brook built it. It has 80 m2.", 1, None),
        ("Åsa paid Edith Falk\nin Riga", 1, None),
        ("Say this.", 1, None),
        ("Press contact", 3, None),
        ("Rosa Quill", 3, None),
        ("Dahl | Oslo | Bergen", 3, None),
    ]
    assert counted(log) == ["1 comment", "1 hidden slide", "1 struck-out text"]
