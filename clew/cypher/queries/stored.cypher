// name: hashes
// What the database holds of one source. A node that a user made or kept has no hash.
`<nodes>`
WITH n, COUNT { (n)-[r]->() WHERE r._shape IS NOT NULL } AS degree
RETURN max(n.key), collect([coalesce(n._id, substring(n.key, size($prefix))), id(n), n._hash,
                            degree, NOT n:Bookkeeping])

// name: node_ids
`<nodes>`
RETURN max(n.key), collect(CASE WHEN n._hash IS NOT NULL THEN id(n) END)

// name: records
// Each node with its relationships. Those of a hub follow it one a row, to need no large list.
`<nodes>`
WITH n, $without IN labels(n) AS is_bare
WITH n, is_bare, NOT is_bare AND COUNT { (n)-->() } > $hub AS is_hub
CALL (n, is_bare, is_hub) {
  RETURN coalesce(n._id, substring(n.key, size($prefix))) AS id, properties(n) AS properties,
         CASE WHEN is_bare OR is_hub THEN [] ELSE COLLECT {
           MATCH (n)-[r]->(m) WHERE r._shape IS NOT NULL
           RETURN [type(r), coalesce(m._id, substring(m.key, size($prefix))), properties(r)]
         } END AS edges
  UNION ALL
  MATCH (n)-[r]->(m) WHERE is_hub AND r._shape IS NOT NULL
  RETURN null AS id, null AS properties,
         [[type(r), coalesce(m._id, substring(m.key, size($prefix))), properties(r)]] AS edges
}
RETURN id, properties, edges

// name: nodes_of_source
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND n._hash IS NOT NULL
  AND NOT (n:Bookkeeping AND n.key STARTS WITH $prefix + $ledger)

// name: nodes_but_terms
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND NOT n:Term AND n._hash IS NOT NULL
  AND NOT (n:Bookkeeping AND n.key STARTS WITH $prefix + $ledger)

// name: mentions
UNWIND $keys AS key
MATCH (t:Clew {key: key})<-[r]-(s:Sentence)<-[h:HAS_SENTENCE]-(d)
WHERE r._shape IS NOT NULL AND h._shape IS NOT NULL
RETURN [n IN [d, s, t] | coalesce(n._id, substring(n.key, size($prefix)))]

// name: nodes_by_key
UNWIND $keys AS key
MATCH (n:Clew {key: key}) WHERE n._hash IS NOT NULL

// name: sample_edges
// Only a vertex can have no name to be known by.
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND n:Vertex
MATCH (n)-[r]->(m) WHERE r._shape IS NOT NULL
RETURN [end IN [n, m] | coalesce(end._id, substring(end.key, size($prefix)))] LIMIT $limit

// name: ledger
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND n:Bookkeeping
RETURN properties(n)

// name: values
// The id, the shape and some values of each node after one key.
`<nodes>`
RETURN max(n.key), collect(CASE WHEN n._hash IS NOT NULL AND NOT n:Bookkeeping THEN [
  coalesce(n._id, substring(n.key, size($prefix))), n._shape, [name IN $names | n[name]]] END)

// name: retired
MATCH (n:Retired) WHERE n:Clew AND n.key + '' STARTS WITH $prefix AND n._own IS NOT NULL
RETURN properties(n) ORDER BY n.key

// name: attached
// The nodes that hold something of a user's, or have a relationship that does.
UNWIND $keys AS key
MATCH (n:Clew {key: key}) WHERE n._shape IS NOT NULL
WITH n
WHERE `<is_marked>`
   OR EXISTS {
     MATCH (n)-[r]-()
     WITH r, CASE WHEN r._aligned THEN $link_properties
                  ELSE $own_names[r._shape] END AS own
     WHERE own IS NULL OR any(name IN keys(r) WHERE NOT name IN own)
   }
RETURN n.key

// name: properties
UNWIND $ids AS wanted
MATCH (n) WHERE id(n) = wanted
RETURN collect([wanted, properties(n)])

// name: edges
// The relationships that clew wrote from some nodes, and those that it kept for a user.
UNWIND $ids AS wanted
MATCH (n)-[r]->(m)
WHERE id(n) = wanted AND (r._shape IS NOT NULL OR r._own IS NOT NULL)
RETURN wanted, type(r), id(m), elementId(r), properties(r)
