// name: all_statements
// Each node, then its relationships one a row, so that a hub needs no large list.
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND NOT n:Retired AND n:Blank = $blank
WITH n, coalesce(toStringOrNull(n.iri), n._id, substring(n.key, size($prefix))) AS subject
CALL (n) {
  RETURN null AS type, null AS object, properties(n) AS about
  UNION ALL
  MATCH (n)-[r]->(m)
  WHERE r._retired IS NULL AND NOT m:Retired
    AND NOT type(r) IN ['SAME_AS', 'DIFFERENT_FROM'] AND (NOT r:WRONG_HOP OR r._shape IS NOT NULL)
    AND ((m:Clew AND m.key STARTS WITH $prefix) OR m.iri IS NOT NULL)
  RETURN type(r) AS type,
         coalesce(toStringOrNull(m.iri), m._id, substring(m.key, size($prefix))) AS object,
         [toStringOrNull(r.iri), toStringOrNull(r.graph)] AS about
}
RETURN subject, type, object, about

// name: expressions
// DISTINCT makes the walk a breadth-first search, which a cycle of blank nodes cannot trap.
MATCH (n:Clew)-[r]->(top:Blank)
WHERE `<chosen>` AND n:Concept AND type(r) IN $types AND r._retired IS NULL
CALL (n, r, top) {
  RETURN n AS tail, r AS link, top AS head
  UNION ALL
  MATCH path = (top)-[*0..]->(blank) WHERE all(node IN nodes(path) WHERE node:Blank)
  WITH DISTINCT blank
  UNWIND [[null, null]] + [(blank)-[s]->(m:Clew) WHERE s._retired IS NULL | [s, m]] AS step
  RETURN blank AS tail, step[0] AS link, step[1] AS head
}
WITH tail, link, head WHERE link IS NOT NULL OR tail._literals IS NOT NULL
RETURN coalesce(tail._id, substring(tail.key, size($prefix))), type(link),
       coalesce(head._id, substring(head.key, size($prefix))),
       CASE WHEN link IS NULL THEN properties(tail) ELSE [null, toStringOrNull(link.graph)] END

// name: any_named_graph
MATCH (n:Clew)-[r]->()
WHERE n.key STARTS WITH $prefix AND r.graph IS NOT NULL AND r._retired IS NULL
RETURN 1 LIMIT 1

// name: wikibase_statements
// `$types` maps the type of each claim to those of its value and of its direct triple.
MATCH (n:Clew)-[claim]->(statement)
WHERE `<chosen>` AND n:Concept AND claim._retired IS NULL
WITH n, claim, statement, $types[type(claim)] AS types WHERE types IS NOT NULL
MATCH (statement)-[r]->(m:Concept)
WHERE type(r) = types[0] AND r._retired IS NULL
  AND NOT EXISTS { (n)-[direct]->(m) WHERE type(direct) = types[1] AND direct._retired IS NULL }
  AND NOT EXISTS { (statement)-[rank]->({iri: $deprecated}) WHERE rank._retired IS NULL }
RETURN coalesce(n._id, substring(n.key, size($prefix))), type(claim),
       coalesce(statement._id, substring(statement.key, size($prefix))),
       coalesce(m._id, substring(m.key, size($prefix))), toStringOrNull(claim.graph)

// name: sitelinks
MATCH (page:Clew)-[r]->(n:Concept)
WHERE page.key STARTS WITH $prefix AND page:Resource AND NOT page:Concept
  AND r.iri = $about AND r._retired IS NULL
RETURN n.key, coalesce(page._id, substring(page.key, size($prefix)))
