// name: databases
// Run on the system database. A cluster lists each database once for every server that holds it.
SHOW DATABASES YIELD name

// name: started
CALL dbms.queryJmx('java.lang:type=Runtime') YIELD attributes
RETURN attributes.StartTime.value AS started

// name: nothing
// Any query gives its session a bookmark.
RETURN 1

// name: tokens
// Unlike db.labels(), it also lists the names that nothing has any more.
CALL db.stats.retrieve('TOKENS') YIELD data
RETURN data.labels, data.relationshipTypes, data.propertyKeys

// name: create_tokens
CALL () { UNWIND $labels AS name CALL db.createLabel(name) }
CALL () { UNWIND $types AS name CALL db.createRelationshipType(name) }
CALL () { UNWIND $properties AS name CALL db.createProperty(name) }
