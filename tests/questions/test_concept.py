"""A concept's neighbours under the filters of chains."""

import pytest

from tests.documents import write_folder

FILES = {
    "vertices.csv": "id,type\nAda,Person\nBo,Person\nCy,Person\nOslo,City\n",
    "edges.csv": "source,target,type\nAda,Bo,knows\nCy,Ada,knows\nAda,Oslo,lives_in\n",
}


def neighbours(about):
    return sorted(neighbour.end.name for neighbour in about.neighbours)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, ["Bo", "Cy", "Oslo"]),
        ({"directed": True}, ["Bo", "Oslo"]),
        ({"avoid": "Bo"}, ["Cy", "Oslo"]),
        ({"types": "City"}, ["Oslo"]),
        ({"relations": "knows"}, ["Bo", "Cy"]),
        ({"skip_relations": "knows"}, ["Oslo"]),
    ],
)
def test_neighbours_obey_the_filters(graph, tmp_path, filters, expected):
    graph.load_network(write_folder(tmp_path / "net", FILES))
    about = graph.concept("Ada", **filters)
    assert (neighbours(about), about.neighbour_count) == (expected, len(expected))


def test_neighbours_keep_to_a_period(graph):
    met = {"2019": "Owen Pike", "2021": "Rosa Quill"}
    graph.load_text([{"date": year, "text": f"Ida Marsh met {met[year]}."} for year in met])
    assert neighbours(graph.concept("Ida Marsh", before="2020")) == ["Owen Pike"]
    assert neighbours(graph.concept("Ida Marsh", after="2020")) == ["Rosa Quill"]
