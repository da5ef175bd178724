// name: concepts
// The nodes after one key, as one row: the driver takes far longer over a row than over a value.
`<nodes>`
WITH max(n.key) AS last, collect(CASE WHEN n:Concept THEN n END) AS nodes
RETURN last, [n IN nodes | id(n)], [n IN nodes | n.key], [n IN nodes | toStringOrNull(n.name)],
       [n IN nodes | n.aliases], [n IN nodes | coalesce(n._shape, labels(n))]`<columns>`

// name: nodes_after
MATCH (n:Clew) WHERE n.key > $after AND n.key < $end
WITH n ORDER BY n.key LIMIT $limit

// name: nodes_by_key
UNWIND $keys AS key
MATCH (n:Clew {key: key})

// name: relation_types
CALL db.relationshipTypes() YIELD relationshipType
RETURN relationshipType ORDER BY relationshipType

// name: edges
// Some of the relationships that leave the nodes with these ids, as columns.
UNWIND range(0, size($ids) - 1) AS tail
MATCH (n)-[r`<types>`]->(m) WHERE id(n) = $ids[tail]
WITH tail, r, m SKIP $skip LIMIT $limit
RETURN collect(tail), collect(id(m))`<columns>`

// name: maker
// 0 for a load, 1 for a user or an alignment, and -1 for what is no fact, as a mark on a wrong hop.
CASE WHEN r._shape IS NOT NULL THEN 0 WHEN r._retired IS NULL AND NOT r:WRONG_HOP THEN 1 ELSE -1 END

// name: concept_keys
UNWIND $ids AS wanted
MATCH (n) WHERE id(n) = wanted AND n:Clew:Concept
RETURN wanted, n.key

// name: texts
UNWIND $keys AS key
OPTIONAL MATCH (n:Clew {key: key})
WITH coalesce(toStringOrNull(n.text), '') AS text
RETURN collect(CASE WHEN $length IS NULL THEN text ELSE left(text, $length) END)

// name: values
UNWIND $keys AS key
OPTIONAL MATCH (n:Clew {key: key})
RETURN collect(coalesce(`<values>`, []))

// name: shown_values
// The properties of n as lists of texts, without embeddings.
[name IN keys(n) WHERE NOT name =~ $hidden AND NOT (n[name] IS :: LIST<FLOAT> AND size([] + n[name]) > $numbers)
 | [name, [item IN toStringList(([] + n[name])[..20]) WHERE item IS NOT NULL | left(item, $length)]]]

// name: articles
UNWIND $keys AS key
OPTIONAL MATCH (n:Clew {key: key})
RETURN collect([coalesce(toStringOrNull(n.text), ''), coalesce(n._headings, []), coalesce(n._references, 0),
       CASE WHEN $anchors AND n IS NOT NULL THEN
         [(n)-[r:LINKS_TO]->(m:Clew) WHERE r._retired IS NULL AND r.anchor IS :: STRING NOT NULL
          | [m.key, r.anchor, coalesce(toIntegerOrNull(r.offset), 0)]] ELSE [] END])

// name: live_facts
// The relationships behind some hops as they are now, each with the text around its `offset`.
UNWIND $facts AS fact
MATCH (n:Clew {key: fact[1]}), (m:Clew {key: fact[2]})
WITH fact, n, m WHERE n:Concept AND m:Concept
MATCH (n)-[r]->(m) WHERE type(r) = fact[3] AND r._retired IS NULL
WITH fact, n, r, CASE WHEN r._shape IS NULL THEN null ELSE toIntegerOrNull(r.offset) END AS offset
WITH fact, n, r, CASE WHEN offset > $reach THEN offset - $reach WHEN offset >= 0 THEN 0 END AS start
RETURN collect([fact[0], properties(r), start,
       CASE WHEN start IS NOT NULL THEN substring(toStringOrNull(n.text), start, 2 * $reach) END])

// name: about
// What one concept says of itself, what it belongs to, and the verdicts on it.
MATCH (n:Clew {key: $key}) WHERE n:Concept
RETURN left(toStringOrNull(n.text), $length) AS text, toStringOrNull(n.iri) AS iri,
       n.aliases AS aliases, coalesce(n.types, n.labels) AS types, n:Ignored AS ignored,
       [(n)-[r:IN_CATEGORY|SUBCATEGORY_OF|type|subClassOf]->(c:Concept) WHERE r._retired IS NULL
        | c.key] AS parents,
       [(n)-[r:SAME_AS]-(c:Concept) WHERE r._retired IS NULL
        | [c.key, [toStringOrNull(r.reason), r._aligned IS NULL]]] AS same,
       [(n)-[r:DIFFERENT_FROM]-(c:Concept) WHERE r._retired IS NULL | c.key] AS different
