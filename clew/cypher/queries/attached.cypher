// name: database_id
// It outlasts a restart and another address, and a copy made from a backup has it too.
CALL db.info() YIELD id
RETURN id

// name: names
RETURN COLLECT { CALL db.labels() YIELD label RETURN label },
       COLLECT { CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType },
       COLLECT { CALL db.propertyKeys() YIELD propertyKey RETURN propertyKey }

// name: node_count
MATCH (n)
RETURN count(n)

// name: label_sets
// In parts, since a small heap cannot collect the ids of a large graph.
MATCH (n`<labels>`) WHERE id(n) % $parts = $part AND NOT n:Clew
RETURN labels(n), collect(id(n))

// name: unique_properties
SHOW CONSTRAINTS YIELD type, entityType, labelsOrTypes, properties
WHERE entityType = 'NODE' AND (type CONTAINS 'UNIQUENESS' OR type CONTAINS 'KEY')
RETURN labelsOrTypes[0], properties

// name: value
left(toStringOrNull(head([] + n[`<name>`])), 500)

// name: items
reduce(items = [], name IN `<names>` | items + coalesce(toStringList([] + n[name]), []))

// name: weight
coalesce(toFloatOrNull(toStringOrNull(r[$weights[type(r)]])), 1.0)

// name: sample_relationships
// For each relationship, the named properties as numbers. One that is no number gives -1.
MATCH ()-[r`<type>`]->() WHERE type(r) = $type
WITH r LIMIT $limit
RETURN collect([name IN $names | CASE WHEN r[name] IS NOT NULL
                                 THEN coalesce(toFloatOrNull(toStringOrNull(r[name])), -1) END])

// name: nodes
// Many nodes as one row: the driver takes far longer over a row than over a value.
UNWIND $ids AS id
MATCH (n) WHERE id(n) = id AND (`<condition>`)
RETURN collect([id, `<columns>`])

// name: has_labels
// A node that has been given the id of a deleted one may be of any kind.
labels(n) = $labels OR (size(labels(n)) = size($labels) AND all(l IN labels(n) WHERE l IN $labels))

// name: degree
COUNT { (n)-->() }

// name: edges
// As columns. A head, a type and the tail's position among the ids travel as one number.
UNWIND range(0, size($ids) - 1) AS position
WITH position, $ids[position] AS id
MATCH (n)-[r]->(m) WHERE id(n) = id
WITH r, (id(m) * $type_count + $codes[type(r)]) * $id_count + position AS edge
WHERE edge IS NOT NULL
WITH r, edge LIMIT $limit
RETURN collect(edge), collect(`<weight>`)

// name: edges_of_hub
MATCH (n)-[r]->(m) WHERE id(n) = $id
WITH r, id(m) * $type_count + $codes[type(r)] AS edge WHERE edge IS NOT NULL
RETURN edge, `<weight>`

// name: live_nodes
// What tells whether each node is still the one that was pulled, and one more column.
UNWIND $nodes AS node
MATCH (n) WHERE id(n) = node[0]
RETURN collect([node[0], elementId(n), labels(n),
                [name IN coalesce(node[1], keys(n)) | [name, `<value>`]], `<column>`])

// name: live_edges
// The heaviest relationships behind each hop, with their properties as lists of texts.
UNWIND $edges AS edge
MATCH (n) WHERE id(n) = edge[1]
MATCH (m) WHERE id(m) = edge[2]
WITH edge, n, m
RETURN collect([edge[0], COLLECT {
  MATCH (n)-[r]->(m) WHERE type(r) = edge[3]
  WITH r ORDER BY `<weight>` DESC, id(r) LIMIT $limit
  RETURN [name IN keys(r) WHERE NOT (r[name] IS :: LIST<FLOAT> AND size([] + r[name]) > $numbers)
          | [name, toStringList(([] + r[name])[..$items])]]
}])

// name: is_wanted
elementId(n) = wanted.element
    AND all(label IN wanted.labels WHERE label IN labels(n))
    AND all(name IN keys(wanted.values) + CASE WHEN wanted.has_all_values THEN keys(n) ELSE [] END
            WHERE coalesce(`<value>`, '') = wanted.values[name])

// name: hops
UNWIND $edges AS ends
WITH COLLECT {
  UNWIND ends AS wanted
  MATCH (n) WHERE `<is_wanted>`
  RETURN n
} AS nodes WHERE size(nodes) = 2
WITH nodes[0] AS a, nodes[1] AS b
RETURN a, b, [fact = (a)-[]-(b) | fact] AS facts

// name: held_values
[n[$name], n[$score], n[$digest]]

// name: set_properties
UNWIND $rows AS row
WITH row[0] AS wanted, row[1] AS properties
MATCH (n) WHERE `<is_wanted>`
SET n += properties
