// name: give
// A row holds two keys and the verdict's properties. A verdict that is stored already, retired or
// not, is used again with what a user set on it.
UNWIND $rows AS row
MATCH (a:Clew {key: row[0]}), (b:Clew {key: row[1]})
OPTIONAL MATCH (a)-[old:`<type>`]-(b) WHERE coalesce(old._aligned, old._shape, old._own) IS NULL
FOREACH (_ IN CASE WHEN old.reason = coalesce(old._reason, $reason) THEN [1] ELSE [] END |
  SET old.reason = row[2].reason)
SET old._retired = null, old._joined = row[2]._joined, old._reason = row[2]._reason
WITH a, b, row, count(old) AS stored WHERE stored = 0
CREATE (a)-[new:`<type>`]->(b)
SET new = row[2]

// name: take_back
// One that holds a user's property is retired. Returns how many were.
UNWIND $rows AS row
MATCH (:Clew {key: row[0]})-[r:SAME_AS|DIFFERENT_FROM|WRONG_HOP]-(:Clew {key: row[1]})
WHERE type(r) IN $types AND coalesce(r._aligned, r._shape, r._retired) IS NULL
WITH r, any(name IN keys(r) WHERE NOT name IN ['reason', '_joined', '_reason'])
        OR coalesce(r.reason <> coalesce(r._reason, $reason), false) AS kept
FOREACH (_ IN CASE WHEN kept THEN [1] ELSE [] END | SET r._retired = true)
FOREACH (_ IN CASE WHEN kept THEN [] ELSE [1] END | DELETE r)
RETURN count(CASE WHEN kept THEN 1 END)

// name: wrong_hops
// The two keys and names of each mark, and for either end the concepts that are the same as it.
MATCH (a:Clew)-[r:WRONG_HOP]->(b:Clew) WHERE r._shape IS NULL AND r._retired IS NULL
WITH DISTINCT a, b
RETURN [a.key, b.key], [n IN [a, b] | coalesce(toStringOrNull(n.name), n.key)], COLLECT {
  UNWIND [a, b] AS own
  RETURN COLLECT {
    MATCH ANY (own:Concept) (()-[s:SAME_AS]-(next:Concept) WHERE s._retired IS NULL)* (n)
    RETURN DISTINCT n.key
  }
}

// name: is_retired
MATCH (n:Clew {key: $key}) WHERE n:Retired
RETURN true

// name: ignore
MATCH (n:Clew {key: $a})
SET n:Ignored

// name: stop_ignoring
MATCH (n:Clew {key: $a})
REMOVE n:Ignored

// name: ignored
// A source's concepts that are ignored, or the same as one that is.
MATCH (ignored:Ignored) WHERE ignored:Clew AND ignored:Concept
MATCH ANY (ignored) (()-[r:SAME_AS]-(next:Concept) WHERE r._retired IS NULL)* (n)
WHERE n.key STARTS WITH $prefix
RETURN DISTINCT n.key

// name: unalign
// Removes the links `r` that `clew align` found. One that holds a user's property is retired.
// Returns how many were.
`<links>`
WITH DISTINCT r, r._retired IS NULL AS was_active, type(r) = 'SAME_AS' AND
     any(name IN keys(r) WHERE NOT name IN $link_properties) AS kept
FOREACH (_ IN CASE WHEN kept THEN [1] ELSE [] END | SET r._retired = true)
FOREACH (_ IN CASE WHEN kept THEN [] ELSE [1] END | DELETE r)
RETURN count(CASE WHEN kept AND was_active THEN 1 END)

// name: links_of_nodes
UNWIND $ids AS wanted
MATCH (n:Clew)-[r:SAME_AS|_CANDIDATE {_aligned: true}]-() WHERE id(n) = wanted

// name: links_of_pairs
UNWIND $rows AS row
MATCH (:Clew {key: row[0]})-[r:SAME_AS|_CANDIDATE {_aligned: true}]-(:Clew {key: row[1]})

// name: verdicts
// All that says whether two concepts are one. It comes in parts, since the driver is slow over a
// row for each, and a small heap cannot collect them all. With an OR in place of the CASE, Neo4j
// would scan all nodes rather than these relationships.
UNWIND range(0, $parts - 1) AS part
RETURN COLLECT {
  MATCH (a:Clew)-[r:SAME_AS|DIFFERENT_FROM|_CANDIDATE]->(b:Clew) WHERE id(r) % $parts = part
    AND CASE type(r) WHEN '_CANDIDATE' THEN true ELSE r._retired IS NULL END
  RETURN [a.key, b.key, type(r), coalesce(r._aligned = true, false), toFloatOrNull(r._doubt),
          coalesce(toStringOrNull(r.reason), ''), toStringOrNull(r._joined)]
}

// name: given
// A user's verdicts on two concepts. They come in parts, as in `verdicts`.
UNWIND range(0, $parts - 1) AS part
RETURN COLLECT {
  MATCH (a:Clew:Concept)-[r:SAME_AS|DIFFERENT_FROM]->(b:Clew:Concept)
  WHERE id(r) % $parts = part AND r._retired IS NULL AND r._aligned IS NULL
  RETURN [CASE type(r) WHEN 'SAME_AS' THEN 'same' ELSE 'different' END, [a.key, b.key],
          [n IN [a, b] | coalesce(toStringOrNull(n.name), n.key)], r._joined IS NOT NULL]
}

// name: ignoring
// A user's verdicts on one concept, in the form of `given`.
MATCH (n:Ignored) WHERE n:Clew AND n:Concept
RETURN 'ignored', [n.key], [coalesce(toStringOrNull(n.name), n.key)], false

// name: align
// A stored link, retired or not, is used again in whichever direction it has.
UNWIND $rows AS row
MATCH (a:Clew {key: row[0]}), (b:Clew {key: row[1]})
WITH a, b, row WHERE a:Concept AND b:Concept
MERGE (a)-[r:SAME_AS {_aligned: true}]-(b)
SET r._doubt = row[2], r.reason = row[3], r._retired = null

// name: add_candidate
// Its type keeps it out of a user's queries for `SAME_AS`, and `_retired` out of answers.
UNWIND $rows AS row
MATCH (a:Clew {key: row[0]}), (b:Clew {key: row[1]})
WITH a, b, row WHERE a:Concept AND b:Concept
MERGE (a)-[r:_CANDIDATE {_aligned: true}]-(b)
SET r._doubt = row[2], r.reason = row[3], r._retired = true

// name: across_sources
// All that a source's index holds and that a write to another source can change. Each item starts
// with a key of that source. The links come in parts, as in `verdicts`.
UNWIND range(0, $parts - 1) AS part
RETURN COLLECT {
  MATCH (a:Clew:Concept)-[r:SAME_AS|DIFFERENT_FROM]->(b:Clew:Concept)
  WHERE id(r) % $parts = part AND r._retired IS NULL
  RETURN [a.key, type(r), b.key]
} AS links
UNION ALL
MATCH (b:Retired)<-[r]-(a:Clew:Concept)
RETURN collect([a.key, 'retired', b.key]) AS links
UNION ALL
MATCH (ignored:Ignored) WHERE ignored:Clew AND ignored:Concept
MATCH ANY (ignored) (()-[r:SAME_AS]-(next:Concept) WHERE r._retired IS NULL)* (n)
RETURN collect([n.key, 'ignored', '']) AS links
