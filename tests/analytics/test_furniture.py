import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.analytics.furniture import prose_span


def prose(sentence):
    return sentence[slice(*prose_span(sentence))]


@pytest.mark.parametrize(
    "sentence",
    [
        "3. The Harbour . . . . . . . . . . . 91",
        "Preface ........ xi",
        "2.1 Ships and Cargo 14",
        "Berg, Anna, 12, 45-47, 102",
        "Berg 10/11/18 302, at 1.",
        "9451/15/17 Email, Berg to Dahl.",
        "Police report, interview of Carl Dahl, Aug. 18, 2003.",
        "27. Carl Dahl interview (Mar. 3, 2004); Edith Falk interview (Dec. 29, 2003).",
        'Bank memo, "The ship was sold," July 16, 1999.',
        "See police report of investigation, interview of Dahl, 2003.",
        "On Berg's recruitment, see the minutes that Dahl kept.",
        "Cable to Dahl, June 16, 1999; Anna Berg prepared statement, Mar. 24, 2004.",
        "SM-2230634, serial 44",
        "Dahl Indictment ¶ 24(b).",
        "Smith, J. (2003). Zinc is good for sleep. Sleep 12(3): 4-9",
        "Lancet 2003;12(3):4-9.",
        "Ibid., p. 4",
        "https://example.org/berg",
        "12.",
        "",
    ],
)
def test_contents_indexes_and_citations_hold_no_prose(sentence):
    assert prose_span(sentence) == (0, 0)


@pytest.mark.parametrize(
    "sentence",
    [
        "Berg left.",
        "Berg paid Dahl on Friday, Aug. 18, 2003.",
        "Anna Berg (May 3, 1950) founded the bank.",
        "The lease ends soon, Aug. 18, 2003.",
        "See You Again is a song of 2015.",
        "On June 3, Berg paid Dahl, see the receipt.",
        "(Berg met Dahl later, Aug. 18, 2003.)",
        "For now, see what Dahl wants.",
        "Magnesium deficiency in migraine.",
        "MELAS: clinical features.",
        "25Mg NMR study of ATP.",
        "Dahl | Oslo, May 3, 2003 | 12",
        "A. Berg met Dahl.",
        "Acme Corp acquires Nordic Bank (March 3, 2020).",
        "Anna Berg pays Karl Lund $5,000, March 3, 2020.",
        "300 sailors struck.",
        "He waited . . . and left.",
        "She directed Low Tide (1958).",
        "He married Anna Berg (born 1958).",
        "Nach § 5 haftet Anna Berg seit dem 3. Mai 2003.",
        "港口使用软件管理船只。",
    ],
)
def test_statements_titles_and_rows_are_prose(sentence):
    assert prose(sentence) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "CONCLUSIONS: Zinc helps",
        "MAIN OUTCOME MEASURES: Zinc helps",
        "Methods and results: Zinc helps",
        "27. Zinc helps",
        "239Zinc helps",
        "(a) Zinc helps",
        "• Q: Zinc helps",
        "Zinc helps [3, 4].",
        "Zinc helps (Smith et al., 2003).",
        "Zinc helps (Smith 2003; Jones 2004) [5]",
        "Zinc helps; see chapter 3.",
    ],
)
def test_a_label_and_a_last_citation_are_left_out(sentence):
    assert prose(sentence) == "Zinc helps"


@given(st.text('aA1 .,;:()[]"\n'))
def test_the_span_lies_within_the_sentence(sentence):
    start, end = prose_span(sentence)
    assert 0 <= start < end <= len(sentence) or (start, end) == (0, 0)
