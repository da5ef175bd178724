"""Paragraphs, headings, notes and dates, as the readers find them."""

import docx
import pptx
import pytest

from clew.loaders.text.folder import list_files, read_documents
from clew.loaders.text.layout.paragraphs import passages_of_text
from tests.documents import pdf, typeset, write_folder

FULL = "Anna Berg rented the old warehouse by the harbour from the city"


@pytest.fixture
def read(tmp_path):
    def read_(name, content=None):
        write_folder(tmp_path, {} if content is None else {name: content})
        return read_documents(list_files([tmp_path / name])[0])[0]

    return read_


def laid_out(passages):
    return [(" ".join(p.text.split()), p.layout) for p in passages if p.text.strip()]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("It had ten employees.130 The firm grew.", "It had ten employees. The firm grew."),
        ("The mail they exchanged920—confirms it.", "The mail they exchanged—confirms it."),
        ('He said "no."4 She left.', 'He said "no." She left.'),
        ("Berg left.7 Dahl,8 a clerk,9 stayed.10", "Berg left. Dahl, a clerk, stayed."),
        ("Berg left.[7][8] Dahl¹² stayed.³", "Berg left. Dahl stayed."),
        ("Berg left.²,³ Dahl⁴⁻⁶ stayed.[7, 8] So.", "Berg left. Dahl stayed. So."),
        *(
            (same, same)
            for same in (
                "Berg left. B12 is 3.5 times v2.0 of Python3.",
                "See Fig.3 The map, pp.16-23, No.5 Berg, Oct.18 or Nr.5 Dahl.",
                "It is 12 m² or 10⁶ Ca²⁺ ions, a[1] in total,15 of them.",
                "It ended.2003 Was better.",
            )
        ),
    ],
)
def test_note_numbers_go_and_other_numbers_stay(written, text):
    assert laid_out(passages_of_text(written)) == [(text, None)]


def test_footnotes_are_passages_and_the_body_runs_on_past_them(read):
    first = typeset(
        (16, 0, "The harbour"),
        (11, 0, f"{FULL} in 2016,^1^"),
        (11, 0, "with 80 m^2^ for Carl Dahl^2^ and his cargo, which he then sold to"),
        (8, 0, "^1^1/15/17 Email, Berg to Dahl."),
        (8, 0, "2. Dahl was the clerk of the firm at that time, as he told us when"),
    )
    second = typeset((11, 0, "Edith Falk."), (8, 0, "we met him."))
    document = read("a.pdf", pdf([first, second]))
    body = f"{FULL} in 2016, with 80 m2 for Carl Dahl and his cargo, which he then sold to"
    assert document.passages == [
        ("The harbour", 1, "heading"),
        (f"{body}\fEdith Falk.", 1, None),
        ("1/15/17 Email, Berg to Dahl.", 1, "note"),
        ("Dahl was the clerk of the firm at that time, as he told us when\fwe met him.", 1, "note"),
    ]


def test_footnotes_are_found_without_type_sizes():
    pages = [
        f"Report\nBerg left.{n} Dahl{n + 1} {thing} the old warehouse by the harbour and\n"
        f"{n} Berg interview, at {n}.\n{n + 1} Ibid.\n{numeral}"
        for n, thing, numeral in ((1, "sold", "i"), (3, "burnt", "ii"))
    ]
    pages[1] = pages[1].replace("Berg left", "then Berg left")
    body, *notes = laid_out(passages_of_text("\f".join(pages)))
    assert body[0].startswith("Berg left. Dahl sold the old warehouse by the harbour and then Berg")
    texts = ["Berg interview, at 1.", "Ibid.", "Berg interview, at 3.", "Ibid."]
    assert notes == [(text, "note") for text in texts]


def test_a_list_below_a_note_number_is_no_footnote():
    passages = passages_of_text("Berg named them.1 They were:\n1. Dahl\n2. Falk\fThe end.")
    assert {passage.layout for passage in passages} == {None}


def test_an_indent_starts_a_paragraph_after_a_full_line(read):
    lines = [(20, FULL), (0, f"of {FULL}."), (20, FULL), (0, f"of {FULL}."), (0, "She left.")]
    text = "\n".join(" " * (indent // 5) + line for indent, line in lines)
    page = typeset(*((11, indent, line) for indent, line in lines))
    expected = [(f"{FULL} of {FULL}.", None), (f"{FULL} of {FULL}. She left.", None)]
    assert laid_out(passages_of_text(text)) == expected
    assert laid_out(read("a.pdf", pdf([page])).passages) == expected


def test_numbered_paragraphs_are_endnotes_only_if_they_cite():
    notes = '1. Ibid.\n2. See Berg, Ships (1990). 3. "Cargo," p. 4.\n4. Dahl lied.\n5. Ibid.'
    texts = ["Ibid.", "See Berg, Ships (1990).", '"Cargo," p. 4.', "Dahl lied.", "Ibid."]
    assert laid_out(passages_of_text(notes)) == [(text, "note") for text in texts]
    steps = [f"{number}. Berg paid Dahl." for number in range(1, 6)]
    assert laid_out(passages_of_text("\n".join(steps))) == [(step, None) for step in steps]


def test_contents_references_and_an_index_are_furniture():
    expected = [
        ("Ships . . . . . 1", "furniture"),
        ("Berg and Dahl in the Harbour 4", "furniture"),
        ("Cargo ...... 9", "furniture"),
        ("1. The Old Harbour", "heading"),
        ("It was deep.", None),
        ("Date: May 2019", None),
        ("It sank.", None),
        ("The crew were:", None),
        ("Carl Dahl", None),
        ("They left in May.", None),
        ("References", "heading"),
        ("Berg, A. (2003). Dahl stole the ship. Riga.", "furniture"),
        ("Index", "heading"),
        ("Berg, Anna, 12, 45", "furniture"),
        ("Dahl, Carl 9", "furniture"),
        ("Falk printed this book.", None),
    ]
    assert laid_out(passages_of_text("\n\n".join(text for text, _ in expected))) == expected


def test_markup_gives_headings_notes_and_contents(read, tmp_path):
    expected = [
        ("Ships 1", "furniture"),
        ("Old ships", "heading"),
        ("Berg left. Dahl has 9 m2.", None),
        ("She said so.", "note"),
    ]
    html = (
        '<div id="toc"><ul><li>Ships 1</ul></div><h2>Old ships</h2>'
        "Berg left.<sup><a>[1]</a></sup> Dahl<sup>2,3</sup> has 9 m<sup>2</sup>."
        '<section role="doc-endnotes"><p>She said so.</section>'
    )
    assert laid_out(read("a.html", html).passages) == expected
    markdown = "## Old ships\nBerg left.[^a] Dahl has 9 m2.\n\n[^a]: She said\nso."
    assert laid_out(read("a.md", markdown).passages) == expected[1:]

    word = docx.Document()
    word.add_paragraph("Ships 1", word.styles.add_style("toc 1", 1))
    word.add_heading("Old ships", 2)
    paragraph = word.add_paragraph("Berg left.")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" Dahl has 9 m2.")
    word.save(tmp_path / "a.docx")
    assert laid_out(read("a.docx").passages) == expected[:3]

    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = expected[1][0], expected[2][0]
    deck.save(tmp_path / "a.pptx")
    assert laid_out(read("a.pptx").passages) == expected[1:3]


def test_a_heading_ends_the_contents(read):
    passages = read("a.md", "# Contents\n- Part 1\n\n# Part 1\nBerg left").passages
    assert [passage.layout for passage in passages] == ["heading", "furniture", "heading", None]


def test_a_title_is_a_heading_unless_it_is_all_the_text(read):
    row = read("a.csv", "title,text\nMetals,Zinc In Sleep\n")
    assert laid_out(row.passages) == [("Metals", "heading"), ("Zinc In Sleep", None)]
    assert laid_out(read("b.csv", "id,title\n1,Zinc\n").passages) == [("Zinc", None)]


@pytest.mark.parametrize(
    ("name", "content", "date"),
    [
        ("a.txt", "Memo\nTo: Dahl\nDate: 3 May 2019\n\nBerg left.", "2019-05-03"),
        ("a.txt", "Friday, May 3rd, 2019\n\nDear Carl,", "2019-05-03"),
        ("a.md", "**To:** Dahl\n**Date:** 2019-05-03\n\nBerg left.", "2019-05-03"),
        ("a.md", "---\ndate: 2020\n---\nMay 2019", "2020"),
        ("a.html", "<p>Riga<br>May 2019<p>Berg left.", "2019-05"),
        ("a.pdf", pdf([["Report", "March 2019"]], "Report"), "2019-03"),
        ("a.txt", "3 May 2019\n\nBerg came.\n\n4 May 2019\n\nBerg left.", None),
        ("a.txt", "Berg left on 3 May 2019.\n\nBirth date: 3 May 1950\n\n2019", None),
        ("a.txt", f"{FULL}.\n\n" * 20 + "3 May 2019", None),
        ("a.csv", "text,date\nBerg left.,0000-00-00\n", None),
    ],
    ids=range(10),
)
def test_a_date_is_one_that_the_document_gives_itself(read, name, content, date):
    assert read(name, content).date == date


def test_the_date_of_a_template_is_not_the_documents(read, tmp_path):
    word = docx.Document()
    word.add_paragraph("Berg left.")
    word.save(tmp_path / "a.docx")
    document = read("a.docx")
    assert (document.date, document.columns["created"][:4]) == (None, "2013")
