"""HTML, Markdown and EPUB, and the raised marks that all formats share."""

import pytest

from clew.errors import InputError
from clew.loaders.text.html.epub import read_epub
from clew.loaders.text.html.markup import document_of_html, read_html, read_markdown
from clew.reading import FileLog
from tests.documents import counted, package, read_with, texts_of


@pytest.mark.parametrize(
    ("written", "text"),
    [
        *(
            (f"It was Brook.^{mark}^ Then Sandow^{mark}^ came.", "It was Brook. Then Sandow came.")
            for mark in ("1", "2,3", "2, 3", "4–6", "[7]", "(8)", "a", "a,b", "iv", "*", "††")
        ),
        ("Brook.^[citation needed]^ Mills.^12a^ So.", "Brook. Mills. So."),
        (
            "Mills.^2^,^3^ Li^2^ left in 2016^4^ with COVID-19^5^.",
            "Mills. Li left in 2016 with COVID-19.",
        ),
        ("Brook.^1^A flood came.^2 ^(It did.)", "Brook. A flood came. (It did.)"),
        ("\n ^1^Parish book. ^2^The mill.", "Parish book. The mill."),
        ("Brook's^2^ mill of the 1890s^3^ fell.", "Brook's mill of the 1890s fell."),
        ("Of 12^3,4^ men.", "Of 12 men."),
        ("9 m^2^, 4 km^2^, 5 cm^3^, 2 s^-1^, R^2^", "9 m2, 4 km2, 5 cm3, 2 s-1, R2"),
        ("10^6^, 10^−3^, 2^10^, 5x10^4^, 2^n^", "10⁶, 10⁻³, 2¹⁰, 5x10⁴, 2ⁿ"),
        ("^14^C, Ca^2+^, ^235^U, x^n-1^, (a+b)^2^", "14C, Ca2+, 235U, xn-1, (a+b)2"),
        ("The 1^st^, XIX^e^, M^me^, n^o^ 5", "The 1st, XIXe, Mme, no 5"),
    ],
)
def test_raised_marks_go_and_other_raised_text_stays(written, text):
    parts = written.split("^")
    html = "".join(f"<sup>{part}</sup>" if n % 2 else part for n, part in enumerate(parts))
    assert texts_of(document_of_html(html, FileLog("a"))) == [text]


HTML = {
    "raised by style": (
        "<style>/* a{ */ .n, i.m {vertical-align: super}</style>Berg<span class='x n'>4</span> and "
        "Dahl<span style='vertical-align:top;font-size:70%'>5</span> "
        "paid <span style='vertical-align:top'>6</span>.",
        ["Berg and Dahl paid 6."],
        [],
    ),
    "links": (
        "Berg<a href=#n4>4</a> has m<sup><a href=#n2>2</a></sup>, says <a href=#fn1>[1]</a> note "
        "<a href=#fn5>5</a> on page <a href=#p6>6</a>.",
        ["Berg has m, says note 5 on page 6."],
        [],
    ),
    "struck": (
        "Berg <del>a</del><s>b</s><strike>c</strike><ins>left</ins>"
        "<span style='text-decoration: red line-through'>d</span>.",
        ["Berg left."],
        ["4 struck-out texts"],
    ),
    "hidden": (
        "<style>#b{display:none!important}</style><p hidden>a<p id=b>b</p>Berg"
        "<i style='DISPLAY: none'>c</i><p hidden=until-found>Dahl",
        ["Berg", "Dahl"],
        ["3 hidden texts"],
    ),
    "hidden only at times": (
        "<style>@media print{.a{display:none}} .b,.c,.d{display:none} .on{display:block}"
        "@media (min-width:9em){.c{display:block}} .open .d{display:inline}</style>"
        "<body style='display:none'><p class=a>A<p class='on b'>B<p class=c>C<p class=d>D",
        ["A", "B", "C", "D"],
        [],
    ),
    "blocks": (
        "<title>T</title><main>A</main><address>B</address><details><summary>C</summary>D</details>"
        "<span style='display:block'>E</span>F<select><option>G<option>H</select>",
        list("ABCDEFGH"),
        [],
    ),
    "after the end": ("<html><body><p>A</p></body></html><p>B", ["A", "B"], []),
    "control characters": ("<p>A\x0cB<sup>&#1;</sup>", ["A B\x01"], []),
    "menus": ("<nav>Home</nav>A<footer>Contact</footer>", ["A"], ["2 menus and footers"]),
}


@pytest.mark.parametrize("case", HTML)
def test_html(tmp_path, case):
    html, texts, left_out = HTML[case]
    document, log = read_with(read_html, tmp_path, "a.html", html)
    assert (texts_of(document), counted(log)) == (texts, left_out)


def test_a_title_has_no_struck_text_or_note():
    assert (
        document_of_html("<h1>The <s>old</s> mill<sup>1</sup></h1>It", FileLog("a")).title
        == "The mill"
    )


@pytest.mark.parametrize(
    ("charset", "text"), [("koi8-r", "Да"), ("iso-8859-2", "Łódź"), ("windows-1257", "Rīga")]
)
def test_a_page_is_read_in_the_charset_that_it_declares(tmp_path, charset, text):
    html = f'<meta charset="{charset}"><p>{text}'.encode(charset)
    assert texts_of(read_with(read_html, tmp_path, "a.html", html)[0]) == [text]


def test_markdown(tmp_path):
    text = (
        "Berg ~~and Dahl~~ left.[^1] Falk^2,3^ has 10^6^ & `a^b^`.\n\n```\ncode\n```\n\n"
        "[^1]: She said so.\n\n    Twice.\n\nThe end."
    )
    document, log = read_with(read_markdown, tmp_path, "a.md", text)
    assert [(passage.text, passage.layout) for passage in document.passages] == [
        ("Berg left. Falk has 10⁶ & a^b^.", None),
        ("She said so.", "note"),
        ("Twice.", "note"),
        ("The end.", None),
    ]
    assert counted(log) == ["1 code block", "1 struck-out text"]


@pytest.mark.parametrize(("opening", "deepest"), [("- ", 100), ("> ", 200), ("> 1. ", 66)])
def test_deep_markdown_is_read_whole_or_refused(tmp_path, opening, deepest):
    document, _ = read_with(read_markdown, tmp_path, "a.md", f"{opening * deepest}A\n\nB")
    assert texts_of(document) == ["A", "B"]
    with pytest.raises(InputError, match="more than 200 levels"):
        read_with(read_markdown, tmp_path, "a.md", f"{opening * (deepest + 1)}A\n\nB")


def test_epub(tmp_path):
    items = "".join(f'<item id="{n}" href="text/{n}%20.xhtml"/>' for n in "abc")
    spine = "".join(f'<itemref idref="{n}"/>' for n in "bacb")
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": f"<package><title>Mill</title>{items}{spine}</package>",
        "book/text/a .xhtml": "<title/><p>Åsa</p>".encode("utf-16"),
        "book/text/b .xhtml": '<?xml version="1.0" encoding="UTF-8"?><p>Berg</p>',
    }
    document, log = read_with(read_epub, tmp_path, "a.epub", package(parts))
    assert (document.title, texts_of(document)) == ("Mill", ["Berg", "Åsa"])
    assert log.faults == ["chapter book/text/c%20.xhtml: it is not in the file"]
    parts["META-INF/encryption.xml"] = '<e><CipherReference URI="book/text/a%20.xhtml"/></e>'
    with pytest.raises(InputError, match="DRM"):
        read_with(read_epub, tmp_path, "a.epub", package(parts))
