"""A graph that plain Cypher makes, for attaching."""

import pandas

CASTS = {
    "Low Tide": ["Ida Marsh", "Bruno Venn", "Cleo Hart"],
    "Salt Road": ["Ida Marsh", "Dov Ames", "Cleo Hart"],
    "Deep Water": ["Bruno Venn", "Cleo Hart", "Dov Ames"],
    "Far Orbit": ["Dov Ames", "Enid Roe", "Finn Oakes"],
    "Red Comet": ["Enid Roe", "Gus Lark", "Hana Weir"],
    "Dark Moon": ["Finn Oakes", "Gus Lark", "Hana Weir"],
    "Last Star": ["Gus Lark", "Hana Weir", "Enid Roe"],
    "Grey Harbour": ["Ida Marsh", "Bruno Venn"],
}
SEA, SPACE = "Sailors on a ship in a storm at sea", "Astronauts on a rocket to a planet in space"
GENRES = ["sea"] * 3 + ["space"] * 3 + [None, None]
PLOTS = [SEA] * 3 + [SPACE] * 4 + [SEA]

CREATE = """
UNWIND $movies AS movie
CREATE (m:Movie {title: movie.title, genre: movie.genre, plot: movie.plot})
WITH m, movie UNWIND movie.cast AS name
MERGE (p:Person {name: name}) SET p.uid = 'u-' + left(name, 3)
CREATE (p)-[:ACTED_IN {roles: [left(name, 1) + '. of ' + movie.title]}]->(m)
"""
LETTERS = [
    "Ida Marsh wrote to Tobias Quill about Low Tide.",
    "Tobias Quill met Nora Blythe in Lisbon.",
    "Nora Blythe praised Salt Road, and Ida Marsh thanked her.",
]


def create_movies(run):
    movies = zip(CASTS.items(), GENRES, PLOTS, strict=True)
    run(CREATE, movies=[{"title": t, "cast": c, "genre": g, "plot": p} for (t, c), g, p in movies])


def runner(driver):
    return lambda query, **values: [tuple(r) for r in driver.execute_query(query, values).records]


def last_transaction(driver):
    """A bookmark is the database's id and the id of its last transaction."""
    with driver.session(database="neo4j") as session:
        session.run("RETURN 1").consume()
        return session.last_bookmarks().raw_values


def agents():
    """Arguments for `load_network`: who represents two of the actors."""
    rows = [("Ida Marsh", "Quill Agency"), ("Hana Weir", "Quill Agency")]
    return {"edges": pandas.DataFrame(rows, columns=["source", "target"]), "name": "agents"}
