"""Reports on several questions."""

import pytest
from lxml import html

from clew.errors import InputError, UnknownTopicError
from tests.documents import REPORTS, write_folder

QUESTIONS = [
    ("Anna Berg", "Edith Falk"),
    "Who hired Carl Dahl?",
    {"command": "between", "a": "Carl Dahl", "b": "Edith Falk"},
    {"command": "discover", "topic": "Edith Falk", "k": 1},
]


@pytest.fixture
def reports(graph, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    return graph


def test_each_section_is_the_answer_of_its_method(reports):
    report = reports.report_on(QUESTIONS, k=2, max_hops=4)
    assert [section.answer for section in report.sections] == [
        reports.chains("Anna Berg", "Edith Falk", k=2, max_hops=4),
        reports.ask("Who hired Carl Dahl?", k=2),
        reports.between("Carl Dahl", "Edith Falk", k=2),
        reports.discover("Edith Falk", k=1),
    ]


def test_every_quotation_cites_the_one_reference_to_its_file(reports):
    page = html.fromstring(reports.report_on(QUESTIONS).to_html())
    references = [item.text_content().split()[0] for item in page.xpath("//ol/li")]
    assert sorted(references) == sorted(REPORTS)
    numbers = []
    for quotation in page.xpath("//blockquote"):
        text, _, number = quotation.text_content().strip().partition("]")[0].rpartition("[")
        numbers.append(int(number))
        assert text.strip() in REPORTS[references[numbers[-1] - 1]].replace("\n", " ")
    assert list(dict.fromkeys(numbers)) == [1, 2, 3]


def test_a_mistake_costs_only_its_own_question(reports):
    good, bad = reports.report_on([QUESTIONS[0], ("Oslo", "Atlantis")]).sections
    assert (bool(good.answer), bad.answer, "'Atlantis'" in bad.failure) == (True, None, True)
    odd = [{"topics": ["Oslo", "Riga"], "avoid": {"Riga"}}, {"topics": "Oslo"}, QUESTIONS[1]]
    avoided, alone, _ = (section.failure for section in reports.report_on(odd).sections)
    assert ("both avoided" in avoided, "not 1" in alone) == (True, True)
    failed, answered = reports.chains_of_pairs([("Oslo", "Riga"), QUESTIONS[0]], avoid="Riga")
    assert (failed.error["message"], bool(answered)) == (avoided, True)
    with pytest.raises(UnknownTopicError):
        reports.report("Oslo", "Atlantis")


@pytest.mark.parametrize(
    ("listed", "options", "cause"),
    [
        ([], {}, "at least one question"),
        ("Who?", {}, "as a list"),
        ([{"command": "drop", "name": "reports"}], {}, "chains, ask, between"),
        (["Who?"], {"max_hops": 2}, "has the option max_hops"),
    ],
)
def test_a_mistake_in_the_list_is_named(graph, listed, options, cause):
    with pytest.raises(InputError, match=cause):
        graph.report_on(listed, **options)


def test_the_commands_write_what_python_does(reports, cli, tmp_path):
    def sections(text):
        return [html.tostring(section) for section in html.fromstring(text).xpath("//section")]

    file, pairs = tmp_path / "report.html", [("Anna Berg", "Oslo"), ("Riga", "Edith Falk")]
    (tmp_path / "pairs.csv").write_text("\n".join(map(",".join, pairs)))
    for arguments, listed in [
        (["chains", "--pairs", tmp_path / "pairs.csv"], pairs),
        (["ask", QUESTIONS[1]], QUESTIONS[1:2]),
        (["between", "Carl Dahl", "Edith Falk"], QUESTIONS[2:3]),
        (["discover", "Edith Falk", "-k", 1], QUESTIONS[3:]),
    ]:
        cli(*arguments, "--html", file, "--title", "Færøerne")
        written = file.read_text("utf-8")
        assert sections(written) == sections(reports.report_on(listed, title="A").to_html())
        assert html.fromstring(written).findtext(".//h1") == "Færøerne"
