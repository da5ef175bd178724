"""Wikitext to text and links."""

import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.loaders.wiki.roles import role_of
from clew.loaders.wiki.site import SiteInfo, Titles
from clew.loaders.wiki.wikitext import parse

TITLES = Titles(SiteInfo())

PAGE = """{{Short description|A band}}
[[File:Quay.png|thumb|upright=1.2|On the [[Quay]]]]
{{Infobox band
| name = The Tides
| home_town = [[Hull]], [[England]]<ref>{{cite web|title=Born wet|url=http://a.example|work=[[Gazette]]}}</ref>
| genre = {{flatlist|
* [[Shanty]]
* [[Folk music|folk]]
}}
}}
'''The Tides''' ({{IPAc-en|t|aɪ|d|z}}) are a [[Folk music|folk]] band.<ref name="a" /> They
sing on [[barge]]s.{{citation needed|date=May 2020}}

== ''Early'' work ==
{{Main|Tide table}}
* [[Ebb]], with [[England|English]] words
{| class="wikitable"
! Year !! Album
|-
| style="color:red" | 1999 || ''[[Flood (album)|Flood]]'' || —
|-
| 2001
| [[Ebb]]
|}

== References ==
{{Reflist}}
[[Category:Bands|Tides]]
[[de:Die Gezeiten]]
"""


def read(wikitext):
    return parse(wikitext, "Page", TITLES)


def targets(wikitext):
    return [link.target for link in read(wikitext).links]


def test_a_page_reads_as_lines_with_the_lead_first():
    assert read(PAGE).text.split("\n") == [
        "The Tides are a folk band. They sing on barges.",
        "On the Quay",
        "Home town: Hull, England",
        "Genre: Shanty, folk",
        "Early work",
        "Ebb, with English words",
        "Year; Album",
        "1999; Flood",
        "2001; Ebb",
        "Main article: Tide table",
        "Born wet, Gazette",
    ]


def test_each_link_describes_its_best_mention():
    text, links, categories, _, headings, references = read(PAGE)
    assert (categories, headings, references) == (["Category:Bands"], ["Early work"], 1)
    assert [
        (k.target, text[k.offset :][: k.length], k.section, k.context, k.field, k.count)
        for k in links
    ] == [
        ("Folk music", "folk", "", "prose", "", 2),
        ("Barge", "barges", "", "prose", "", 1),
        ("Quay", "Quay", "", "list", "", 1),
        ("Hull", "Hull", "", "infobox", "home_town", 1),
        ("England", "England", "", "infobox", "home_town", 2),
        ("Shanty", "Shanty", "", "infobox", "genre", 1),
        ("Ebb", "Ebb", "Early work", "list", "", 2),
        ("Flood (album)", "Flood", "Early work", "table", "", 1),
        ("Tide table", "Tide table", "Early work", "list", "", 1),
        ("Gazette", "Gazette", "", "reference", "", 1),
    ]


def test_later_prose_is_better_evidence_but_keeps_the_first_rank():
    text, links, *_ = read("Lead.\n* [[Ash]]\n* [[Elm]]\n== Wood ==\nOars are of [[ash]].")
    assert [link.target for link in links] == ["Ash", "Elm"]
    assert (text[links[0].offset :], links[0].section) == ("ash.", "Wood")


def test_a_reference_gets_a_line_only_for_a_new_link():
    text, (link,), *_ = read("A.<ref>One, [[Gazette]]</ref> B.<ref>Two, [[Gazette]]</ref>")
    assert (text, link.count) == ("A. B.\nOne, Gazette", 2)


def test_w4_links_within_a_caption():
    wikitext = "[[File:Quay.png|thumb|A [[Barge]] beside the [[Crane|hoist]] at dusk]] [[Tide]]"
    assert set(targets(wikitext)) == {"Barge", "Crane", "Tide"}
    assert read(wikitext).text == "Tide\nA Barge beside the hoist at dusk"


def test_w9_markup_that_hides_links():
    assert targets(
        "<!-- [[Ash]] --> <nowiki>[[Elm]]</nowiki> <pre>[[Fir]]</pre> <math>[[x]]</math> "
        "<code>[[Oak]]</code> [[Yew]]"
    ) == ["Oak", "Yew"]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("It is {{convert|12000|km2|sqmi|abbr=on}}.", "It is 12,000 km²."),
        ("{{convert|5|to|7|m|ft}} or {{cvt|6|ft|2|in|m}}", "5 to 7 m or 6 ft 2 in"),
        ("Born {{birth date and age|1942|06|08|df=y}}.", "Born 8 June 1942."),
        ("Ended {{end date|1970|4|10}}.", "Ended April 10, 1970."),
        ("{{As of|2020|5}}, {{formatnum:1,200}} do.", "As of May 2020, 1,200 do."),
        ("At {{coord|53|45|N|0|20|W}}.", "At 53°45′N 0°20′W."),
        ("A {{frac|1|1|2}} m<sup>2</sup> sail", "A 1 1/2 m² sail"),
        ("Kelp ({{IPA-fr|x}}; {{lang|fr|varech}}) grows", "Kelp (varech) grows"),
        ("{{nihongo|Kelp|昆布|konbu}}", "Kelp (昆布, konbu)"),
        ("{{nowrap|1=a = b}} and {{hlist|c|d}}", "a = b and c, d"),
        ("salt {{unknown}}, ash <ref>x</ref>.", "salt, ash."),
        ("''Tide'''s crew, ''Ebb''{{'s}} '''mast'''", "Tide's crew, Ebb's mast"),
        ("See [https://a.example the map][https://b.example].", "See the map."),
        ("1&nbsp;m &amp; &#x3b1; &copy=2 x<y", "1 m & α &copy=2 x<y"),
        ("<nowiki>* ''a'' {{b}}</nowiki>", "* ''a'' {{b}}"),
        ("the[[Oak| oak ]]tree, [[Oak]]<nowiki/>en", "the oak tree, Oaken"),
        ("He said:{{quote|Row.|Ann}}", "He said:\nRow. — Ann"),
        ("one\n<!-- note -->\ntwo __NOTOC__", "one two"),
        ("<table><tr><td>a</td><td>b<br>c</td></tr></table>", "a; b, c"),
        ("{{Infobox|label1=Port|data1=[[Hull]] {{!}} quay}}", "Port: Hull | quay"),
        ("<gallery>\nA.png|An [[oar]]\nB.png|A sail\n</gallery>", "An oar"),
        ('<gallery caption="At [[Hull]]">\nA.png\n</gallery>', "At Hull"),
        ("[[Bild:A.jpg|mini|Ein [[Kahn]]]]", "Ein Kahn"),
        ("Row {{unclosed and [[Oar]]", "Row unclosed and Oar"),
        ("Row<ref>unclosed [[Oar]]", "Rowunclosed Oar"),
    ],
)
def test_text_reads_as_prose(wikitext, text):
    assert read(wikitext).text == text


def test_an_infobox_is_known_by_its_shape_in_any_language():
    (link,) = read("{{Pilsēta\n|a=1\n|b=2\n|c=3\n|valsts=[[Latvija]]\n}}\nRīga.").links
    assert (link.context, link.field) == ("infobox", "valsts")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("{{a|", ""),
        ("{{nowrap|x", "}}"),
        ("{{Infobox|a=[[b]]", "}}"),
        ("{{cite web|title=[[b]]", "}}"),
        ("[[", ""),
        ("[[File:a|[[b]]", "]]"),
        ("[http://a ", ""),
        ("<ref>", ""),
        ("<nowiki>", ""),
        ("<b ", ""),
        ("\n{|\n|a", "\n|}"),
    ],
)
def test_deep_and_unbalanced_markup_neither_grows_nor_hides_what_follows(opening, closing):
    wikitext = opening * 10_000 + closing * 10_000 + "\n\n[[Yew]]"
    parsed = read(wikitext)
    assert "Yew" in [link.target for link in parsed.links]
    assert len(parsed.text) <= len(wikitext)


SOUP = (
    "{{ }} {{nowrap| {{Infobox|a= {{main| {{cite_web| {{convert| {{coord| {{!}} [[ ]] [ ] | || = "
    "[[File:a| [[Category: [[Oak]] [[Elm|é𝔞]] <ref> </ref> <!-- --> <br> <nowiki> </nowiki> '' "
    "&amp; &#1; ( ) , a 1 {| |} |- * == ! {{quote| <gallery> </gallery>"
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from([*SOUP.split(), " ", "\n", "\n"]), max_size=40))
def test_any_markup_gives_clean_text_and_anchors_within_it(pieces):
    text, links, *_ = read("".join(pieces))
    assert all(character >= " " or character == "\n" for character in text)
    for link in links:
        anchor = text[link.offset : link.offset + link.length]
        assert len(anchor) == link.length > 0
        assert "\n" not in anchor


LINKS = st.builds(
    str.format,
    st.sampled_from(["[[{}]]", "[[{}|a label]]", "[[{}#Part]]s", "''[[ {} ]]''"]),
    st.sampled_from(["Ash", "elm", "Oak tree", "Yew_(wood)", "Étang", "Orbit: Dawn"]),
)
FORMS = [
    "{} and {}",
    "{{{{nowrap|{}}}}} {}",
    "{{{{unknown|{}|b={}}}}}",
    "{{{{cite book|title={}|quote={}}}}}",
    "{{{{convert|1|m|{}}}}} {}",
    "\n{{{{Infobox\n|a={}\n|b={}\n}}}}\n",
    "\n* {}\n* {}\n",
    "<small>{}</small><br>{}",
]
NESTED = st.recursive(
    LINKS, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner)
)
OUTER = [
    "{}<ref>{}</ref>",
    "\n{{|\n| {}\n|-\n| {}\n|}}\n",
    "[[File:A.png|thumb|{} here]] {}",
    "<!-- {} --> {}",
    "<nowiki>{}</nowiki> {}",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(OUTER), NESTED, NESTED)
def test_links_are_those_of_mwparserfromhell(form, first, second):
    wikitext = form.format(first, second)
    written = [str(link.title) for link in mwparserfromhell.parse(wikitext).filter_wikilinks()]
    names = [title.split("#")[0].strip().replace("_", " ") for title in written]
    assert set(targets(wikitext)) == {name[0].upper() + name[1:] for name in names} - {"File:A.png"}


@pytest.mark.parametrize(
    ("role", "titles"),
    [
        ("date", "1789|44 BC|1990s|19th century|5 May|May 5|14. Juli|XIXe siècle|1945年|3月1日"),
        ("list", "List of oars|Liste der Moore|Список рек|日本の川一覧"),
        ("disambiguation", "Oar (disambiguation)|Moor (Begriffsklärung)"),
        ("", "Apollo 11|Mars 3|1984 (novel)|20th Century Fox|Index of refraction|Listeria"),
    ],
)
def test_roles_by_title(role, titles):
    assert {role_of(title, set()) for title in titles.split("|")} == {role}


@pytest.mark.parametrize("sign", ["{{Disambiguation}}", "__DISAMBIG__", "{{homonymie|x}}"])
def test_disambiguation_by_its_sign(sign):
    assert role_of("Oar", read(f"Oar may mean: {sign}").templates) == "disambiguation"
