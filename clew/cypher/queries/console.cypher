// name: functions
// Each version of Cypher has its own, and a plug-in can take the name of a built-in one.
`<version>` SHOW FUNCTIONS YIELD name, isBuiltIn
RETURN toLower(name) AS name, all(own IN collect(isBuiltIn) WHERE own) AS built_in

// name: keys
UNWIND $ids AS id
MATCH (n) WHERE elementId(n) = id
RETURN id, n.key

// name: hops
UNWIND $hops AS hop
MATCH (a:Clew {key: hop[0]}), (b:Clew {key: hop[1]})
RETURN a, b, [fact = (a)-[r]-(b) WHERE r._retired IS NULL | fact]
  + [sentence = (a)<-[:MENTIONS|ABOUT]-()-[:MENTIONS|ABOUT]->(b) | sentence][..2] AS facts

// name: property_keys
// Those of a few nodes with one label.
MATCH (n:`<label>`) WHERE n:Clew
WITH n LIMIT 20
UNWIND keys(n) AS key
WITH DISTINCT key WHERE NOT key STARTS WITH '_'
RETURN key ORDER BY key

// name: any_link
MATCH (a:Clew:Concept)-->(b:Clew:Concept)
RETURN a.key, b.key LIMIT 1

// name: some_nodes
MATCH (n:`<name>`) RETURN n LIMIT 25

// name: some_relationships
MATCH path = ()-[:`<name>`]->() RETURN path LIMIT 15
