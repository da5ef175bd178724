"""Word, PowerPoint, OpenDocument and RTF."""

import pytest

from clew.errors import InputError
from clew.loaders.text.office.microsoft import read_slides, read_word
from clew.loaders.text.office.opendocument import read_opendocument
from clew.loaders.text.office.rtf import document_of_rtf
from clew.reading import FileLog
from tests.documents import counted, package, read_with, texts_of

USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
DELETED_MARK = "<pPr><rPr><del/></rPr></pPr>"


def r(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def p(*content):
    return f"<p>{''.join(part if part[0] == '<' else r(part) for part in content)}</p>"


def row(*cells):
    return f"<tr>{''.join(f'<tc>{cell}</tc>' for cell in cells)}</tr>"


def box(*paragraphs):
    return f"<pict><txbxContent>{''.join(map(p, paragraphs))}</txbxContent></pict>"


def either(choice, fallback):
    both = f"<Choice>{choice}</Choice><Fallback>{fallback}</Fallback>"
    return f"<AlternateContent>{both}</AlternateContent>"


def field(code, result):
    begin, separate, end = (
        f'<r><fldChar w:fldCharType="{step}"/></r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}{code}{separate}{result}{end}"


def office(root, content, namespace=USUAL, prologue="", **parts):
    """Each of `parts` is linked from the main one, with its name as the link's id and type."""

    def links(targets):
        each = (f'<R Id="{key}" Type="x/{key}" Target="{to}"/>' for key, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    def xml(name, inner):
        return f'<{name} xmlns="{namespace}" xmlns:w="{namespace}">{inner}</{name}>'

    return package(
        {
            "_rels/.rels": links({"officeDocument": "/main/Main.xml"}),
            "main/main.xml": prologue + xml(root, content),
            "main/_rels/main.xml.rels": links({name: f"../{name}.xml" for name in parts}),
            **{f"{name}.xml": xml(name, inner) for name, inner in parts.items()},
        }
    )


@pytest.fixture
def word(tmp_path):
    def read(body, **options):
        content = office("document", f"<body>{body}</body>", **options)
        return read_with(read_word, tmp_path, "a.docx", content)

    return read


WORD = {
    "move": (
        p("The accused are Verne", f"<moveFrom>{r(' and Quill')}</moveFrom>", ".")
        + p("The witnesses are Pike", f"<moveTo>{r(' and Quill')}</moveTo>", "."),
        ["The accused are Verne.", "The witnesses are Pike and Quill."],
        ["1 tracked deletion"],
    ),
    "deleted insertion": (
        p("Berg", f"<ins><del><r><tab/><t>s</t></r></del>{r(' left.')}</ins>"),
        ["Berg left."],
        ["1 tracked deletion"],
    ),
    "deleted paragraph mark": (p(DELETED_MARK, "Berg ") + p("left."), ["Berg left."], []),
    "deleted mark before a table": (p(DELETED_MARK, "Berg") + row(p("Dahl")), ["Berg", "Dahl"], []),
    "deleted row": (
        f"<tbl><tr><trPr><del/></trPr><tc>{p('Berg')}</tc></tr>{row(p('Dahl'), p('Oslo'))}</tbl>",
        ["Dahl | Oslo"],
        ["1 tracked deletion"],
    ),
    "struck": (
        p(
            "Berg ",
            r("never ", "<strike/>"),
            r("ever ", "<dstrike/>"),
            r("left.", '<strike w:val="0"/>'),
        ),
        ["Berg left."],
        ["1 struck-out text"],
    ),
    "once struck": (p(r("Berg", "<rPrChange><rPr><strike/></rPr></rPrChange>")), ["Berg"], []),
    "hidden": (p("Berg", r(" and Dahl", "<vanish/>")), ["Berg"], ["1 hidden text"]),
    "field in a field's code": (
        p("To ", field("<r><instrText>IF </instrText></r>" + field("", r("f")), r("Anna")), "."),
        ["To Anna."],
        [],
    ),
    "content controls": (
        f"<sdt><sdtContent>{p('Berg')}</sdtContent></sdt>"
        f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{p('Click here.')}</sdtContent></sdt>"
        f"<tr><sdt><sdtContent><tc>{p('Dahl')}</tc></sdtContent></sdt><tc>{p('Oslo')}</tc></tr>",
        ["Berg", "Dahl | Oslo"],
        [],
    ),
    "text box": (
        p(f"<r>{box('Press contact', 'Rosa Quill')}</r>", "Verne signed."),
        ["Press contact", "Rosa Quill", "Verne signed."],
        [],
    ),
    "boxes in a group": (
        p("Verne ", f"<r>{either(box('Berg') + box('Dahl'), box('Berg', 'Dahl'))}</r>", "signed."),
        ["Berg", "Dahl", "Verne signed."],
        [],
    ),
    "box in a cell": (row(p(f"<r>{box('Berg')}</r>", "Dahl")), ["Berg | Dahl"], []),
    "deleted box": (
        p(f"<del><r>{box('Berg')}</r></del>", "Dahl"),
        ["Dahl"],
        ["1 tracked deletion"],
    ),
    "text only in the fallback": (p(f"<r>{either('<symEx/>', '<t>☺</t>')}</r>"), ["☺"], []),
    "cells": (
        row(p("It sank.") + p("Berg") + p("Dahl"), f"<tbl>{row(p('Riga'), p('Oslo'))}</tbl>"),
        ["It sank. Berg | Dahl | Riga | Oslo"],
        [],
    ),
    "characters": (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>A</t><tab/><t>B</t><br/><t>C</t><noBreakHyphen/>"
        '<t>D 5 </t><sym w:font="Symbol" w:char="F06D"/><t>g</t></r></p>',
        ["A B C-D 5 μg"],
        [],
    ),
    "raised by position": (
        p("Berg", r("4", '<position w:val="6"/>'), " left."),
        ["Berg left."],
        [],
    ),
    "things that are not read": (
        p("Berg", "<r><object><OLEObject/></object><commentReference/></r><oMath/>")
        + "<altChunk/>",
        ["Berg"],
        ["1 comment", "1 formula", "2 embedded files"],
    ),
}


@pytest.mark.parametrize("namespace", [USUAL, STRICT], ids=["usual", "strict"])
@pytest.mark.parametrize("case", WORD)
def test_word(word, case, namespace):
    body, texts, left_out = WORD[case]
    document, log = word(body, namespace=namespace)
    assert (texts_of(document), counted(log)) == (texts, left_out)


def test_styles_are_inherited_and_overridden(word):
    styles = (
        '<style w:styleId="up"><rPr><vertAlign w:val="superscript"/></rPr></style>'
        '<style w:styleId="cite"><basedOn w:val="up"/></style>'
        '<style w:styleId="aside"><basedOn w:val="aside"/><rPr><vanish/></rPr></style>'
    )
    cite, level = '<rStyle w:val="cite"/>', '<vertAlign w:val="baseline"/>'
    body = p("Berg", r("4", cite), " has Python", r("3", cite + level), ".") + p(
        '<pPr><pStyle w:val="aside"/></pPr>', "Not ", r("shown", '<vanish w:val="false"/>')
    )
    assert texts_of(word(body, styles=styles)[0]) == ["Berg has Python3.", "shown"]


def test_a_note_goes_with_its_deleted_mark(word):
    first, second, third = (f'<r><footnoteReference w:id="{n}"/></r>' for n in (1, 2, 3))
    moved = f"<moveFrom>{r(', Falk')}</moveFrom>"
    notes = (
        f'<footnote w:id="0" w:type="continuationNotice">{p("Continued")}</footnote>'
        f'<footnote w:id="1">{p("Dahl", moved)}</footnote>'
        f'<footnote w:id="2">{p("Ibid.")}</footnote><footnote w:id="3">{p("Gone.")}</footnote>'
    )
    body = p("Berg left.", first, ",", second, "She", f"<del>{third}</del>", " came.")
    assert word(body, footnotes=notes)[0].passages == [
        ("Berg left. She came.", None, None),
        ("Dahl", None, "note"),
        ("Ibid.", None, "note"),
    ]


def test_of_a_header_only_the_boxes_are_read(word):
    header = p("Page 1", f"<r>{either(box('Halden Freight'), box('Halden Freight'))}</r>")
    document, log = word(p("Berg left."), header=header, footer=header)
    assert document.passages[1:] == [("Halden Freight", None, "furniture")]
    assert counted(log) == ["2 page headers and footers"]


def test_smartart_and_charts(word):
    diagram = "".join(f"<pt><t>{p(name)}</t></pt>" for name in ("Berg", "Dahl"))
    chart = f"<title>{p('Sales')}</title><strCache><pt><v>Riga</v></pt></strCache>"
    chart += "<numCache><v>7</v></numCache>"
    body = p('<r><relIds w:dm="diagramData"/><chart w:id="chart"/></r>', "See above.")
    document, log = word(body, diagramData=diagram, chart=chart)
    assert texts_of(document) == ["Berg", "Dahl", "Sales", "Riga", "See above."]
    assert counted(log) == ["1 table of a chart"]


def test_slides_in_their_order_with_alternatives_and_hidden_shapes(tmp_path):
    def shape(text, settings=""):
        return f"<sp><nvSpPr><cNvPr {settings}/></nvSpPr><txBody>{p(text)}</txBody></sp>"

    shapes = {
        "b": either(shape("Berg"), shape("Berg")) + shape("Falk", 'hidden="1"'),
        "a": f"<grpSp>{shape('Dahl')}{shape('Oslo')}</grpSp>",
    }
    order = '<sldIdLst><sldId id="9" w:id="b"/><sldId id="8" w:id="a"/></sldIdLst>'
    slides = {name: f"<cSld><spTree>{shapes[name]}</spTree></cSld>" for name in "ab"}
    content = office("presentation", order, **slides)
    document, log = read_with(read_slides, tmp_path, "a.ppsx", content)
    assert [p[:2] for p in document.passages] == [("Berg", 1), ("Dahl", 2), ("Oslo", 2)]
    assert counted(log) == ["1 hidden text"]
    with pytest.raises(InputError, match="not the kind of Office file"):
        read_with(read_word, tmp_path, "a.docx", content)


def test_limits_of_xml(word, tmp_path):
    assert texts_of(word("<tr><tc>" * 120 + p("Berg") + "</tc></tr>" * 120)[0]) == ["Berg"]
    with pytest.raises(InputError, match="256 levels"):
        word("<sdt>" * 300 + "</sdt>" * 300)
    with pytest.raises(InputError, match=r"damaged in its part main/Main\.xml"):
        word("<p>")
    (tmp_path / "other.txt").write_text("Dahl")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="declares XML entities"):
        word(p("Berg &e;"), prologue=entity)


def opendocument(body, manifest="<manifest/>"):
    content = f"<document-content><body><text>{body}</text></body></document-content>"
    return package({"META-INF/manifest.xml": manifest, "content.xml": content})


def test_opendocument(tmp_path):
    body = (
        '<tracked-changes><changed-region id="1"><deletion/></changed-region></tracked-changes>'
        '<p>Berg<s c="999999999"/><change-start change-id="1"/>stayed.</p>'
        '<p>Dahl <change-end change-id="1"/>left.</p>'
        '<section display="none"><p>Falk</p></section>'
        '<table-row number-rows-repeated="999999999">'
        "<table-cell><p>Oslo</p></table-cell></table-row>"
    )
    document, log = read_with(read_opendocument, tmp_path, "a.odt", opendocument(body))
    assert texts_of(document) == ["Berg left.", "Oslo"]
    assert counted(log) == ["1 hidden text", "1 tracked deletion"]
    locked = opendocument("", "<manifest><encryption-data/></manifest>")
    with pytest.raises(InputError, match="has a password"):
        read_with(read_opendocument, tmp_path, "a.odt", locked)


RTF = {
    "code pages": (
        r"\ansicpg1251{\fonttbl{\f1\fcharset128 A;}{\f2\fcharset0 B;}}"
        r"\'c4\'e0 {\f1\'93\'8c}\f2\'e9",
        ["Да 東é"],
    ),
    "unicode": (r"\u321?\uc2\u-10174??\u-8265\'3f\'3f{\uc0\u8211 }x", ["Ł𠮷–x"]),
    "escapes": ("a\\{b\\}\\\\c\\~d\r\ne\\\nf", ["a{b}\\c de", "f"]),
    "deleted paragraph": (r"Berg {\deleted stayed.\par Dahl }left.", ["Berg left."]),
    "switches": (r"a\strike b\strike0 c\v d\plain e", ["ace"]),
    "deleted note": (r"Berg{\deleted\chftn{\footnote Ibid.}}", ["Berg"]),
    "bytes": (r"a{\pict\bin3 }}}}b{\*\unknown c}", ["ab"]),
    "from Outlook": (
        r"\fromhtml1{\*\htmltag64 <p>}\htmlrtf {\htmlrtf0 Berg\htmlrtf\par}\htmlrtf0 Dahl",
        ["Berg", "Dahl"],
    ),
    "rows": (r"a\par\intbl b\cell c\cell\row d\cell\row\pard e", ["a", "b | c", "d", "e"]),
}


@pytest.mark.parametrize("case", RTF)
def test_rtf(case):
    content, texts = RTF[case]
    assert texts_of(document_of_rtf(f"{{\\rtf1 {content}}}".encode(), FileLog("a"))) == texts


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"Berg", "not in Rich Text"), (b"{\\rtf1 Berg", "ends early"), (b"{\\rtf1" * 3000, "nested")],
    ids=range(3),
)
def test_bad_rtf(content, cause):
    with pytest.raises(ValueError, match=cause):
        document_of_rtf(content, FileLog("a"))
