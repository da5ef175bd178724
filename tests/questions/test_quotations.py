"""A link's quotation when the article's text has changed under it, as during an update."""


def test_a_quotation_follows_its_anchor_and_is_never_another_sentence(graph, load_pages, run):
    def quoted(text):
        run("MATCH (a:Article {name: 'Tea'}) SET a.text = $text", text=text)
        return graph.chains("Tea", "Milk").chains[0].hops[0].evidence[0].text

    load_pages({"Tea": "It is a leaf. Some add [[milk]].", "Milk": "White."})
    assert quoted("Tea is made from a leaf. Some add milk.") == "Some add milk."
    assert quoted("Add milk. Then stir the tea for a while.") == "Add milk."
    assert quoted("It is a leaf. Some add sugar.") == "Tea links to Milk"
