"""What `Graph.index` gives to a method of a user's own."""


def test_the_texts_come_in_the_order_of_the_rows(graph, load_pages):
    load_pages({"Otter": "It swims.", "Kelp": "A seaweed."})
    index = graph.index("w")
    rows = zip(index.structure.concepts.names, index.texts(), strict=True)
    assert list(rows) == [("Kelp", "A seaweed."), ("Otter", "It swims.")]
