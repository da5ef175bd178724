import gzip
import json
import textwrap

import docx
import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.errors import InputError
from clew.loaders.text.document import iso_date
from clew.loaders.text.folder import list_files, read_documents
from clew.loaders.text.layout.paragraphs import passages_of_text
from clew.loaders.text.terms import read_terms
from tests.documents import pdf, write_folder


@pytest.fixture
def read(tmp_path):
    def read_(name, content=None, **options):
        write_folder(tmp_path, {} if content is None else {name: content})
        return read_documents(list_files([tmp_path / name])[0], **options)

    return read_


def texts(document):
    return [text for passage in document.passages if (text := passage.text.strip())]


@given(
    st.lists(
        st.lists(st.sampled_from(["Riga", "the", "warehouse", "of", "paid."]), min_size=40),
        min_size=1,
        max_size=4,
    ),
    st.integers(50, 100),
)
def test_wrapping_changes_no_paragraph(paragraphs, width):
    paragraphs = [" ".join(words) for words in paragraphs]
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert [passage.text for passage in passages_of_text(wrapped)] == paragraphs


def test_headings_and_items_stay_apart_and_broken_words_are_mended():
    text = (
        "Findings\n"
        "The well-known firm moved all of its accounts to another ware-\n"
        "house, and told nobody in the city about it, not even its well-\n"
        "known auditors, who then listed these places in their report:\n"
        "- Riga\n- Oslo\n"
    )
    heading, prose, *items = (passage.text for passage in passages_of_text(text))
    assert (heading, items) == ("Findings", ["- Riga", "- Oslo"])
    assert "another warehouse, and" in prose
    assert "its well-known auditors" in prose


def test_pdf_loses_its_running_headers_and_keeps_its_pages(read):
    bodies = [
        ["Anna Berg rented the old warehouse by the harbour and then"],
        ["left the city.", "Carl Dahl stayed."],
        ["Nobody came."],
    ]
    pages = [["Annual Report 2021", *body, f"Page {n}"] for n, body in enumerate(bodies, 1)]
    (document,) = read("a.pdf", pdf(pages, "Harbour"))
    assert (document.title, document.date) == ("Harbour", None)
    assert document.columns == {"created": "2021-03-04"}
    assert [passage[:2] for passage in document.passages] == [
        ("Anna Berg rented the old warehouse by the harbour and then\fleft the city.", 1),
        ("Carl Dahl stayed.", 2),
        ("Nobody came.", 3),
    ]


def test_word_and_slides(read, tmp_path):
    word = docx.Document()
    word.core_properties.title = "Memo"
    word.add_paragraph("Anna ").add_run("Berg left.").bold = True
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ("Dahl", "Oslo"), strict=True):
        cell.text = text
    word.save(tmp_path / "a.docx")
    (document,) = read("a.docx")
    assert (document.title, texts(document)) == ("Memo", ["Anna Berg left.", "Dahl | Oslo"])

    deck = pptx.Presentation()
    for title in ("First", "Second"):
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = title
    slide.notes_slide.notes_text_frame.text = "Say this."
    deck.save(tmp_path / "a.pptx")
    (document,) = read("a.pptx")
    assert [p[:2] for p in document.passages] == [("First", 1), ("Second", 2), ("Say this.", 2)]
    assert document.title is None


def test_html_and_markdown(read):
    (page,) = read(
        "a.html",
        '<title>News</title><link rel="canonical" href="https://example.org/a">'
        "<nav>Home</nav><script>x()</script><h1>Top</h1><p>Anna <b>B</b>erg &amp;\nDahl<!-- no -->",
    )
    assert (page.title, page.url) == ("News", "https://example.org/a")
    assert texts(page) == ["Top", "Anna Berg & Dahl"]
    (note,) = read("a.md", "---\ndate: 2020-01-02\n---\n# Top\n*Anna* [Berg](x)\nleft.\n\n    code")
    assert (note.title, note.date, texts(note)) == ("Top", "2020-01-02", ["Top", "Anna Berg left."])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "ID,Text,Topic,Year\n007,Zinc helps.,sleep,1987\n"),
        ("a.csv", "\ufeffExport;;;\r\nID;Text;Topic;Year\r\n007;Zinc helps.;sleep;1987\r\n\r\n"),
        ("a.tsv.gz", gzip.compress(b"id\tbody\tTopic\tdate\n007\tZinc helps.\tsleep\t1987\n")),
        ("a.jsonl", '{"id": "007", "text": "Zinc helps.", "Topic": "sleep", "year": 1987}\n\n'),
        (
            "a.json",
            json.dumps([{"id": "007", "text": "Zinc helps.", "Topic": "sleep", "year": 1987}]),
        ),
    ],
    ids=["plain", "spreadsheet", "packed", "lines", "array"],
)
def test_rows(read, name, content):
    (row,) = read(name, content)
    assert (row.id, row.date, texts(row)) == ("007", "1987", ["Zinc helps."])
    assert row.columns == {"Topic": "sleep"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "a,b\n1,2\n", "It has: a, b. Name one with `text_column`"),
        ("a.csv", "id,text\n1,ok\n2,Tin, lead\n3,Zinc, iron\n", "line 3: 3 cells"),
        ("a.jsonl", '\n{"text": \n', "line 2"),
        ("a.pdf", pdf([[]]), "OCR"),
        ("a.pdf", b"%PDF-1.4 and no more", "cannot be read"),
        ("a.docx", b"not a zip", "damaged"),
        ("a.msg", b"not from Outlook", "cannot be read"),
        ("a.doc", b"x", "Save it as .docx"),
        ("a.txt", " \n", "has no text"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_with_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-02-01T10:00:00Z", "2024-02-01"),
        ("2024/2/1", "2024-02-01"),
        ("20240201", "2024-02-01"),
        ("2024-02", "2024-02"),
        ("February 1, 2024", "2024-02-01"),
        ("1987 Jul-Aug", "1987-07"),
        ("1987-1988", "1987"),
        ("13/02/2024", "2024-02-13"),
        ("01/02/2024", "2024"),
        ("soon", None),
    ],
)
def test_dates(written, date):
    assert iso_date(written) == date


def test_term_lists(tmp_path):
    files = {
        "a.csv": "Type,Name,Aliases\nA > B,Zinc,Zn; zinc ion\n",
        "b.csv": "Zinc,A > B,Zn,zinc ion",
    }
    for path in write_folder(tmp_path, files).iterdir():
        assert read_terms(path) == [("Zinc", ["A > B"], ["Zn", "zinc ion"])]


def test_a_list_of_terms_may_have_a_title_above_its_header(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("Our people\n\ntype,name\nPerson,Anna\u00a0Berg\n", encoding="utf-8")
    assert read_terms(path) == [("Anna Berg", ["Person"], [])]
    path.write_text("type,aliases\nPerson,A. Berg\n")
    with pytest.raises(InputError, match="line 1: the header has no column called name"):
        read_terms(path)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.html",
            "Press contact:<br>Rosa Quill<br>Tomas Verne",
            ["Press contact:\nRosa Quill", "Tomas Verne"],
        ),
        ("a.html", "The lease of the old mill was signed by Tomas<br>Verne.", None),
        ("a.rtf", r"{\rtf1 1.\tab Rosa Quill\tab Tomas Verne}", ["1. Rosa Quill | Tomas Verne"]),
    ],
)
def test_a_tab_or_the_end_of_a_short_line_keeps_names_apart(read, name, content, expected):
    assert texts(read(name, content)[0]) == (expected or [content.replace("<br>", "\n")])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.doc", r"{\rtf1 Berg left.}"),
        ("a.doc", "<html><body>Berg left."),
        ("index.php", "<!DOCTYPE html><p>Berg left."),
        ("download", pdf([["Berg left."]])),
        ("build.log", "\x1b[1;31mBerg\x1b[0m left.\n"),
    ],
    ids=range(5),
)
def test_a_file_is_read_as_what_it_holds(read, name, content):
    assert texts(read(name, content)[0]) == ["Berg left."]


def test_a_link_to_a_folder_is_named(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    with pytest.raises(InputError, match="loop is a link to a folder"):
        read_documents(*list_files([tmp_path]))
