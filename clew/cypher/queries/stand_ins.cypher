// name: read
// The key, name and `_identity` of each stand-in of a source, and whether it is retired.
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND n._identity IS NOT NULL
RETURN n.key, n.name, n._identity, n:Retired

// name: free_keys
// A retired node with another name is another thing, and what it holds stays with it.
UNWIND $rows AS row
MATCH (old:Clew {key: row.key}) WHERE old:Retired
  AND (old._identity IS NULL OR NOT coalesce(old.name = row.name, false))
SET old._was = substring(old.key, size(row.source) + 1),
    old.key = old.key + '~' + left(randomUUID(), 8)

// name: create
UNWIND $rows AS row
MERGE (n:Clew {key: row.key})
SET n:Concept, n += row, n._shape = 0
REMOVE n:Retired, n._own, n._own_labels, n._from

// name: delete_unused
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND n._identity IS NOT NULL
  AND NOT EXISTS { (n)--() } AND all(label IN labels(n) WHERE label IN ['Clew', 'Concept'])
  AND all(name IN keys(n) WHERE name IN ['key', 'source', 'name', '_identity', '_shape'])
WITH n LIMIT $limit
DELETE n
RETURN count(*)
