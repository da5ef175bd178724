// name: read
// The store's own node. Its key cannot be a source's, since those hold no colon.
MATCH (store:Clew {key: ':store'})
RETURN store.format AS format, store.id AS id

// name: holds_other_data
MATCH (n) WHERE NOT n:Clew
RETURN true LIMIT 1

// name: counts_differ
// Both counts are stored, so this reads no node.
CALL () { MATCH (n) RETURN count(n) AS nodes }
CALL () { MATCH (n:Clew) RETURN count(n) AS own }
RETURN nodes <> own

// name: labels_in_use
CALL db.labels() YIELD label
RETURN label

// name: others_have_label
MATCH (n:`<label>`) WHERE NOT n:Clew
RETURN true LIMIT 1

// name: others_have_type
MATCH (n)-[:`<type>`]->(m) WHERE NOT n:Clew AND NOT m:Clew
RETURN true LIMIT 1

// name: constraints
SHOW CONSTRAINTS YIELD name, type, entityType, labelsOrTypes, properties
WHERE NOT 'Clew' IN labelsOrTypes
RETURN name, type, entityType = 'NODE', labelsOrTypes[0], properties

// name: holds_data
MATCH (n) WHERE NOT n:Clew:Store
RETURN true LIMIT 1

// name: users_indexes
SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND name <> 'clew_key'

// name: users_constraints
SHOW CONSTRAINTS YIELD name WHERE name <> 'clew_key'

// name: constrain_keys
// Also the one index that clew needs: a source's nodes are found by the start of their keys.
CREATE CONSTRAINT clew_key IF NOT EXISTS FOR (n:Clew) REQUIRE n.key IS UNIQUE

// name: create
MERGE (store:Clew {key: ':store'})
ON CREATE SET store:Store, store.format = $format, store.id = randomUUID()

// name: take_lease
// The first SET locks the node, so two callers cannot both see a free lease.
MATCH (store:Clew {key: ':store'})
SET store._lock = true
REMOVE store._lock
WITH store WHERE store._holder IS NULL OR store._holder = $dead OR store._expires < timestamp()
SET store._holder = $holder, store._expires = timestamp() + $milliseconds
RETURN true

// name: lease_holder
MATCH (store:Clew {key: ':store'})
WHERE store._expires >= timestamp()
RETURN store._holder AS holder

// name: holds_lease
MATCH (store:Clew {key: ':store', _holder: $holder})
RETURN true

// name: renew_lease
// It always changes the value, even twice in a millisecond.
MATCH (store:Clew {key: ':store'})
SET store._lock = true
REMOVE store._lock
WITH store, timestamp() + $milliseconds AS expires WHERE store._holder = $holder
SET store._expires = CASE WHEN expires = store._expires THEN expires + 1 ELSE expires END
RETURN true

// name: release_lease
MATCH (store:Clew {key: ':store', _holder: $holder})
REMOVE store._holder, store._expires
RETURN true

// name: sources
// A user's type named Source gets a prefix, so these are clew's alone.
MATCH (source:Source:Clew)
RETURN properties(source) AS properties
ORDER BY source.name

// name: save_source
// From the first write on, the store holds what an older clew would take for a user's.
MATCH (store:Clew {key: ':store'})
SET store.format = $format
MERGE (source:Clew {key: $name})
SET source:Source, source += $properties
REMOVE source:Retired

// name: set_format
// An older clew would take a hop that is marked as wrong for one that was added by hand.
MATCH (store:Clew {key: ':store'})
SET store.format = $format

// name: delete_source
// A user's relationship keeps the node, but it is a source no longer.
MATCH (source:Source:Clew {key: $name})
REMOVE source:Source
SET source:Retired
WITH source WHERE NOT EXISTS { (source)--() } AND all(name IN keys(source) WHERE name IN $own)
DELETE source
