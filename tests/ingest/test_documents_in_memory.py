import numpy as np
import pandas as pd
import pytest

from clew.errors import ConflictError, InputError
from clew.loaders.text.memory import paths_and_tables, read_memory
from clew.loaders.text.rows.columns import TextColumn
from tests.documents import REPORTS, write_folder

TEXTS = ["Ida Marsh met Owen Pike.", "Later, Owen Pike paid Rosa Quill."]


def documents(*inputs):
    return list(read_memory(paths_and_tables(inputs)[1], [], TextColumn()))


def sentences(run):
    return sorted(text for (text,) in run("MATCH (s:Sentence) WHERE NOT s:Retired RETURN s.text"))


@pytest.mark.parametrize(
    "given",
    [
        [*TEXTS, None],
        iter(TEXTS),
        np.array(TEXTS),
        pd.Series([*TEXTS, np.nan]),
        [{"body": TEXTS[0]}, TEXTS[1]],
        pd.DataFrame({"Text": TEXTS}),
    ],
    ids=lambda given: type(given).__name__,
)
def test_each_string_or_row_is_a_document(given):
    assert [document.passages[0].text for document in documents(given)] == TEXTS


def test_a_frame_has_the_roles_and_values_of_a_table():
    frame = pd.DataFrame(
        {
            "id": [7, None],
            "text": TEXTS,
            "date": pd.to_datetime(["2021-03-04", None]),
            3: [0.5, np.nan],
            "tags": [np.array(["a", "b"]), pd.NA],
        }
    )
    first, second = documents(frame.set_index("id"))
    assert (first.id, first.date) == ("7", "2021-03-04")
    assert first.columns == {"3": "0.5", "tags": ["a", "b"]}
    assert (second.id, second.date, second.columns) == (None, None, {})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["reprots"], "reprots: there is no such file"),
        (["Case files", "Minutes of the board", "Acme Trading Inc."], "Case files: there is no"),
        (["What Berg told us. Part 2.pdf"], "there is no such file"),
        (["a.txt", *TEXTS], 'a.txt: there is no such file.*"text"'),
        ([TEXTS[0], 5, 6], "The list, row 2"),
        (5, "not 5"),
        (pd.DataFrame({"a": [1, 2]}), "The frame has no column.*It has: a"),
        (pd.DataFrame({"text": [None]}), "The frame has no text"),
        (pd.DataFrame([TEXTS], columns=["text", "text"]), "several columns named 'text'"),
    ],
    ids=range(9),
)
def test_bad_data_and_mistyped_paths_are_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        documents(given)


def test_a_list_of_paths_stays_one(tmp_path):
    path = str(write_folder(tmp_path, {TEXTS[0]: "Hello."}) / TEXTS[0])
    assert paths_and_tables([[path]]) == ([path], [])


def test_texts_load_without_a_name_and_never_over_other_data(graph):
    assert graph.load_text(TEXTS).source.name == "text"
    hop = graph.chains("Ida Marsh", "Rosa Quill").chains[0].hops[0]
    assert hop.evidence[0].citation == TEXTS[0]
    assert graph.load_text(TEXTS).changed == 0
    with pytest.raises(ConflictError, match="other data in memory"):
        graph.load_text([*TEXTS, "Rosa Quill left the city."])


def test_a_named_frame_is_updated_and_what_was_added_stays(graph, run):
    frame = pd.DataFrame({"id": [1, 2], "words": TEXTS})
    graph.load_text(frame, name="notes", text_column="words")
    added = ["Rosa Quill left.", "Ida Marsh stayed."]
    for text in added:
        graph.load_text(pd.DataFrame({"id": [1], "words": [text]}), name="notes", add=True)
    frame.loc[1, "words"] = "Owen Pike paid nobody."
    graph.load_text(frame, name="notes")
    expected = sorted([*frame["words"], *added])
    assert sentences(run) == expected
    assert graph.document("notes:document/2").sentences[0].text == "Owen Pike paid nobody."
    graph.correct(ignore="Rosa Quill")
    graph.refresh()
    assert sentences(run) == expected


@pytest.mark.parametrize("is_together", [True, False])
def test_files_and_frames_share_a_source(graph, run, tmp_path, is_together):
    folder = write_folder(tmp_path / "reports", REPORTS)
    if not is_together:
        graph.load_text(TEXTS, name="reports")
    graph.load_text(folder, *[TEXTS] * is_together, name="reports", add=not is_together)
    before = sentences(run)
    assert graph.load_text(folder).changed == 0
    graph.load_text(TEXTS[:1], name="reports")
    assert sentences(run) == [text for text in before if text != TEXTS[1]]


def test_texts_do_not_land_on_the_source_of_a_folder(graph, tmp_path):
    graph.load_text(write_folder(tmp_path / "text", REPORTS))
    for name in (None, "text"):
        with pytest.raises(ConflictError, match="was loaded from"):
            graph.load_text(TEXTS, name=name)
