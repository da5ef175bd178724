// name: documents
`<nodes>`
WITH max(n.key) AS last, collect(CASE WHEN n:Document AND NOT n:Retired THEN n END) AS nodes
RETURN last, [n IN nodes | id(n)], [n IN nodes | n.key],
       [n IN nodes | coalesce(toStringOrNull(n.date), '')]

// name: sentence_key
// Empty for a sentence that its document no longer has.
CASE WHEN r._retired IS NULL AND m:Clew AND NOT m:Retired THEN coalesce(m.key, '') ELSE '' END

// name: position
coalesce(toIntegerOrNull(r.position), 0)

// name: mention
// See `PulledDocuments.mentions`.
CASE WHEN r._retired IS NOT NULL THEN -1 ELSE
  coalesce(toIntegerOrNull(r._grammar), 1) + 1048576 * CASE
    WHEN r:ABOUT THEN 3 WHEN r.by IS NULL THEN CASE WHEN r.within = true THEN 1 ELSE 0 END
    WHEN r.by = 'sender' THEN 4 WHEN r.by = 'recipient' THEN 5 ELSE 2 END
  + 8388608 * abs(coalesce(toIntegerOrNull(r.start), 0)) END

// name: texts
// A row a document, since one can be very long.
UNWIND $keys AS key
OPTIONAL MATCH (d:Clew {key: key})
RETURN coalesce(toStringOrNull(d.title), ''),
       coalesce([(d)-[h:HAS_SENTENCE]->(s:Clew) | [s.key, coalesce(toStringOrNull(s.text), ''),
        coalesce(toIntegerOrNull(h.paragraph), 0), toStringOrNull(s.layout)]], [])

// name: prose
UNWIND $keys AS key
OPTIONAL MATCH (s:Clew {key: key})
RETURN collect(CASE WHEN s.layout = 'furniture' THEN '' ELSE coalesce(toStringOrNull(s.text), '') END)

// name: quotes
// Each wanted item is a sentence's key and the keys of the terms that it must still have.
UNWIND range(0, size($wanted) - 1) AS number
MATCH (s:Clew {key: $wanted[number][0]})
CALL (s) { MATCH (s)<-[h:HAS_SENTENCE]-(d:Clew:Document) WHERE h._retired IS NULL RETURN d, h LIMIT 1 }
WITH number, s, d, h,
     [(s)-[m:MENTIONS|ABOUT]->(t) WHERE m._retired IS NULL AND t.key IN $wanted[number][1] | [
      t.key, toIntegerOrNull(m.start), toStringOrNull(m.text), toStringOrNull(m.by), type(m) = 'ABOUT',
      CASE WHEN m.text IS NULL THEN toStringList([t.name] + coalesce(t.aliases, [])) ELSE [] END]] AS terms
WHERE size(terms) >= size($wanted[number][1])
RETURN collect([number, {
  text: coalesce(toStringOrNull(s.text), ''), page: toIntegerOrNull(s.page),
  paragraph: coalesce(toIntegerOrNull(h.paragraph), 0),
  layout: toStringOrNull(s.layout), tags: coalesce(toStringOrNull(s._tags), ''),
  title: coalesce(toStringOrNull(d.title), d.key), id: toStringOrNull(d.id),
  date: toStringOrNull(d.date), url: toStringOrNull(d.url), mentions: terms}])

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
