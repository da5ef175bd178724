// name: property_values
MATCH (n:Clew) WHERE n.key STARTS WITH $prefix AND n:Concept AND n[$name] IS NOT NULL
RETURN n.key, n[$name]

// name: held_values
// Of the nodes that have either property: both values, and the digest of what clew wrote there.
UNWIND $keys AS key
MATCH (n:Clew {key: key}) WHERE n[$name] IS NOT NULL OR n[$score] IS NOT NULL
RETURN key, n[$name], n[$score], n[$digest]
