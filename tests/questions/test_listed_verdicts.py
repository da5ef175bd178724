"""The one list of all kinds of verdict."""

import pytest

from clew.errors import InputError
from tests.documents import REPORTS, write_folder
from tests.pages import COFFEE


@pytest.fixture
def judged(graph, load_pages, tmp_path):
    load_pages(COFFEE)
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    graph.mark_same("Island", "Oslo")
    graph.mark_different("Coffee", "Haiti")
    graph.mark_wrong("Coffee", "Haiti")
    graph.ignore("Island")
    graph.correct(ignore=["Riga"], source="reports")
    return graph


def kinds(verdicts):
    return sorted(verdict.kind for verdict in verdicts.verdicts)


def test_verdicts_are_found_by_concept_and_by_source(judged, cli):
    assert kinds(judged.verdicts()) == ["different", "ignored", "ignored", "same", "wrong"]
    assert kinds(judged.verdicts("Haiti")) == ["different", "wrong"]
    assert kinds(judged.verdicts("Oslo")) == ["ignored", "same"]
    assert list(map(str, judged.verdicts("Riga").verdicts)) == ["Riga is ignored in reports"]
    assert kinds(judged.verdicts(sources="reports")) == ["ignored", "same"]
    assert kinds(judged.verdicts("Coffeehouse")) == []
    assert cli("verdicts", "--json").data == judged.verdicts().to_dict()


def test_each_is_taken_back_alone(judged):
    left = set(judged.verdicts().verdicts)
    for verdict in sorted(left, key=str):
        judged.take_back(verdict)
        left.remove(verdict)
        assert set(judged.verdicts().verdicts) == left
        with pytest.raises(InputError, match="taken back already"):
            judged.take_back(verdict)
    assert judged.chains("Coffee", "Haiti")[0].length == 1
