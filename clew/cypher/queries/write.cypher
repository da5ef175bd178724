// name: create_nodes
// With labels and types as values, Neo4j plans one query for all.
UNWIND $rows AS properties
CREATE (n:Clew:$($labels))
SET n = properties
RETURN collect(id(n))

// name: update_nodes
// A null value removes a property that the record no longer has. The user's own stay.
// Returns how many nodes, other than retired ones, became concepts or ceased to be.
UNWIND $rows AS properties
MATCH (n:Clew {key: properties.key})
WITH n, properties, n:Concept AS was_concept, n:Retired AS was_retired
REMOVE n:`<old_labels>`
SET n:`<labels>`, n += properties
RETURN count(CASE WHEN n:Concept <> was_concept AND NOT was_retired THEN 1 END)

// name: create_edges
// Values in a flat row are written a quarter faster than a map of them.
UNWIND $rows AS row
MATCH (n) WHERE id(n) = row[0]
MATCH (m) WHERE id(m) = row[1]
CREATE (n)-[:$(row[2]) {_shape: row[3], _written: row[4]`<values>`}]->(m)

// name: update_edges
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row[0]
SET r += row[1]

// name: delete_edges
UNWIND $rows AS element
MATCH ()-[r]->() WHERE elementId(r) = element
DELETE r

// name: finish_nodes
// A changed record gets its hash last. A new one is complete once it has all its relationships.
UNWIND $rows AS row
MATCH (n) WHERE id(n) = row[0]
SET n._hash = row[1]

// name: prune_edges
// One batch of the relationships that clew wrote from or to the nodes that are removed. One that
// holds a user's property is left.
UNWIND $ids AS wanted
MATCH `<edges>` WHERE id(n) = wanted AND r._shape IS NOT NULL
WITH r, $own_names[r._shape] AS own
WHERE all(name IN keys(r) WHERE name IN own)
WITH r LIMIT $limit
WITH collect(r) AS plain
FOREACH (r IN plain | DELETE r)
RETURN size(plain)

// name: retire_edges
// One batch of those that are left.
UNWIND $ids AS wanted
MATCH `<edges>` WHERE id(n) = wanted AND r._shape IS NOT NULL
WITH r LIMIT $limit
SET r._retired = true, r._own = $shapes[r._shape][1]
REMOVE r._shape
RETURN count(*)

// name: outgoing
(n:Clew)-[r]->()

// name: incoming
(n:Clew)<-[r]-()

// name: is_marked
// Whether the node n holds a user's label or property.
(any(label IN labels(n) WHERE label <> 'Clew' AND NOT label IN $shapes[n._shape][0])
 OR any(name IN keys(n) WHERE NOT name IN $own_names[n._shape]))

// name: delete_nodes
// Those that hold nothing of a user's. Returns how many a report counts, and the ids of all.
UNWIND $ids AS wanted
MATCH (n:Clew) WHERE id(n) = wanted AND NOT n:Retired AND NOT EXISTS { (n)--() } AND NOT `<is_marked>`
WITH wanted, n, n:Bookkeeping AS is_bookkeeping
DELETE n
RETURN count(CASE WHEN NOT is_bookkeeping THEN 1 END), collect(wanted)

// name: retire_nodes
// Those that are left stay, out of answers.
UNWIND $ids AS wanted
MATCH (n:Clew) WHERE id(n) = wanted AND NOT n:Retired
WITH n, $shapes[n._shape] AS shape
REMOVE n:Concept, n._hash, n._shape
SET n:Retired, n._own_labels = shape[0], n._own = shape[1], n._from = $provenance
RETURN n.key

// name: set_by_key
// A row holds a key and the properties to set, among which may be a new key.
UNWIND $rows AS row
MATCH (n:Clew {key: row[0]})
SET n += row[1]
