// name: save
// Its key cannot be a source's, so no load touches it. To a load its relationships are a user's,
// which keep a class that leaves the ontology.
// Those that stay are left as they are, since a retired class may no longer have its key.
// It returns no row, and writes nothing, if another annotation has the key.
OPTIONAL MATCH (other:Clew {key: $key})
WITH other WHERE other IS NULL OR $may_exist
MERGE (a:Clew {key: $old_key})
SET a:Annotation, a.key = $key, a += $properties
WITH a
CALL (a) {
  MATCH (a)-[old:ANNOTATED_WITH|USES]->(t:Clew)
  WHERE NOT t.iri IN [link IN $links WHERE link.type = type(old) | link.iri]
  DELETE old
}
CALL (a) {
  UNWIND $links AS link
  MATCH (t:Clew {key: link.key})
  WHERE NOT EXISTS { (a)-[r]->({iri: link.iri}) WHERE type(r) = link.type }
  FOREACH (_ IN CASE WHEN link.type = 'USES' THEN [1] ELSE [] END | CREATE (a)-[:USES]->(t))
  FOREACH (_ IN CASE WHEN link.type = 'USES' THEN [] ELSE [1] END | CREATE (a)-[:ANNOTATED_WITH]->(t))
}
RETURN true

// name: lock
// Two who save at once then take turns, and the second sees what the first has saved.
MATCH (store:Clew {key: ':store'})
SET store._lock = true
REMOVE store._lock

// name: read
MATCH (a:Clew) WHERE a.key STARTS WITH $prefix
RETURN properties(a), [(a)-[r:ANNOTATED_WITH|USES]->(t) WHERE t.iri IS NOT NULL
                       | [type(r) = 'ANNOTATED_WITH', t.iri, t.name]]
ORDER BY a.name, a.key

// name: delete
MATCH (a:Clew {key: $key})
DETACH DELETE a
RETURN true
