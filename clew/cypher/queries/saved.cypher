// name: sources
// What is loaded, and when
// sample: MATCH (:Clew:Source) RETURN true LIMIT 1
MATCH (s:Clew:Source)
RETURN s.name AS name, s.kind AS kind, s.state AS state, s.loaded AS loaded
ORDER BY name

// name: search
// Concepts whose name holds a text
// parameters: text
// sample: MATCH (c:Clew:Concept) RETURN split(toString(c.name), ' ')[0] LIMIT 1
MATCH (c:Clew:Concept)
WHERE toLower(c.name) CONTAINS toLower($text)
RETURN c.name AS name, c.source AS source, c.key AS key
ORDER BY size(name), name LIMIT 50

// name: hubs
// The best connected concepts
// sample: MATCH (:Clew:Concept)--() RETURN true LIMIT 1
MATCH (c:Clew:Concept)
RETURN c.name AS name, c.source AS source, COUNT { (c)-[r]-() WHERE r._retired IS NULL } AS relationships
ORDER BY relationships DESC, name LIMIT 25

// name: neighbours
// A concept and its neighbours
// parameters: name
// sample: MATCH (a:Clew:Concept)--(:Concept) RETURN a.name LIMIT 1
MATCH path = (:Clew:Concept {name: $name})-[r]-(:Concept) WHERE r._retired IS NULL AND NOT r:WRONG_HOP
RETURN path LIMIT 25

// name: shortest
// The shortest paths between two concepts, without categories
// parameters: a b
// sample: MATCH (a:Clew&Concept&!Category)-->(:Concept&!Category)--(b:Concept&!Category) WHERE a.name <> b.name RETURN a.name, b.name LIMIT 1
MATCH (a:Clew:Concept {name: $a}), (b:Clew:Concept {name: $b})
WHERE a <> b
MATCH path = allShortestPaths((a)-[*..6]-(b))
WHERE none(n IN nodes(path) WHERE n:Category)
  AND all(r IN relationships(path) WHERE r._retired IS NULL AND NOT r:WRONG_HOP)
RETURN path LIMIT 10

// name: orphans
// The articles with the fewest links to them
// sample: MATCH (:Clew:Article) RETURN true LIMIT 1
MATCH (a:Clew:Article)
RETURN a.name AS article, a.source AS source, COUNT { (a)<-[:LINKS_TO]-() } AS links
ORDER BY links, article LIMIT 50

// name: categories
// The largest categories
// sample: MATCH (:Clew:Article)-[:IN_CATEGORY]->() RETURN true LIMIT 1
MATCH (a:Clew:Article)-[:IN_CATEGORY]->(c:Category)
RETURN c.name AS category, count(a) AS articles, collect(a.name)[..5] AS examples
ORDER BY articles DESC, category LIMIT 25

// name: subclasses
// An ontology's classes under their parents
// sample: MATCH (:Clew:Class)-[:subClassOf]->(:Class:Concept) RETURN true LIMIT 1
MATCH path = (:Clew:Class)-[:subClassOf]->(:Class:Concept)
RETURN path LIMIT 40

// name: labels
// How many vertices of a network have each label
// sample: MATCH (v:Clew:Vertex) WITH v LIMIT 10000 WHERE v.labels <> [] RETURN true LIMIT 1
MATCH (v:Clew:Vertex)
UNWIND v.labels AS label
RETURN v.source AS source, label, count(*) AS vertices
ORDER BY vertices DESC, label LIMIT 50

// name: terms
// The terms that most documents mention
// sample: MATCH (:Clew:Term) RETURN true LIMIT 1
MATCH (d:Clew:Document)-[:HAS_SENTENCE]->()-[:MENTIONS]->(t:Term)
RETURN t.name AS term, count(DISTINCT d) AS documents
ORDER BY documents DESC, term LIMIT 25

// name: mentions
// The sentences that mention a term
// parameters: name
// sample: MATCH ()-[:MENTIONS]->(t:Clew:Term) RETURN t.name LIMIT 1
MATCH (d:Document)-[:HAS_SENTENCE]->(s)-[:MENTIONS]->(t:Clew:Term)
WHERE toLower(t.name) = toLower($name)
RETURN s.text AS sentence, d.title AS document, d.date AS date
ORDER BY date LIMIT 50

// name: same
// Concepts that are the same in two sources, and why
// sample: MATCH (:Clew:Concept)-[same:SAME_AS]->(:Concept) WHERE same._retired IS NULL RETURN true LIMIT 1
MATCH (a:Clew:Concept)-[same:SAME_AS]->(b:Concept) WHERE same._retired IS NULL
RETURN a.key AS one, b.key AS other, same.reason AS reason
ORDER BY one LIMIT 100
