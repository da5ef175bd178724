// name: sentences
// A row a document: its sentences, each with its position and the node ids of its terms.
MATCH (d:Clew) WHERE d.key STARTS WITH $prefix AND d:Document AND NOT d:Retired
RETURN d.key, toStringOrNull(d.date),
       [(d)-[h:HAS_SENTENCE]->(s:Clew) WHERE h._retired IS NULL AND NOT s:Retired |
        [coalesce(toIntegerOrNull(h.position), 0), s.key,
         [(s)-[m:MENTIONS]->(t) WHERE m._retired IS NULL | 2 * id(t) + CASE WHEN m.within = true THEN 1 ELSE 0 END]]]

// name: quotes
// Each wanted item is a sentence's key and the keys of the terms that it must still mention.
UNWIND range(0, size($wanted) - 1) AS number
MATCH (s:Clew {key: $wanted[number][0]})
CALL (s) { MATCH (s)<-[h:HAS_SENTENCE]-(d:Clew:Document) WHERE h._retired IS NULL RETURN d LIMIT 1 }
WITH number, s, d, [(s)-[m:MENTIONS]->(t) WHERE m._retired IS NULL AND t.key IN $wanted[number][1] | t] AS terms
WHERE size(terms) >= size($wanted[number][1])
RETURN collect([number, {
  text: coalesce(toStringOrNull(s.text), ''), page: toIntegerOrNull(s.page),
  title: coalesce(toStringOrNull(d.title), d.key), id: toStringOrNull(d.id),
  date: toStringOrNull(d.date), url: toStringOrNull(d.url),
  names: reduce(names = [], t IN terms | names + toStringList([t.name] + coalesce(t.aliases, [])))}])

// name: column_values
MATCH (d:Clew) WHERE d.key STARTS WITH $prefix AND d:Document AND d[$column] IS NOT NULL
RETURN toStringList([] + d[$column]) AS values, collect(d.key)

// name: document
// A document by its key or by the key of one of its sentences.
MATCH (n:Clew {key: $key})
OPTIONAL MATCH (n)<-[held:HAS_SENTENCE]-(holder:Clew:Document) WHERE held._retired IS NULL
WITH coalesce(holder, n) AS d WHERE d:Document
RETURN properties(d),
       [(d)-[h:HAS_SENTENCE]->(s:Clew) WHERE h._retired IS NULL AND NOT s:Retired |
        [coalesce(toIntegerOrNull(h.position), 0), s.key, coalesce(toStringOrNull(s.text), ''),
         toIntegerOrNull(s.page), coalesce(toIntegerOrNull(h.paragraph), 0)]]

// name: capital_uses
// How often each article writes its own name in lower case, and with a capital in mid-sentence.
UNWIND $keys AS key
MATCH (n:Clew {key: key})
WITH key, toStringOrNull(n.name) AS name, left(toStringOrNull(n.text), 8000) AS text
WHERE text IS NOT NULL AND name IS NOT NULL
RETURN key, size(split(text, ' ' + toLower(name))) - 1,
       size(split(text, ' ' + name)) - size(split(text, '. ' + name))
