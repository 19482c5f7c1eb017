// name: candidates
CALL () {
  UNWIND $ids AS id MATCH (paper:Paper {id: id}) RETURN paper
  UNION
  UNWIND $dois AS doi MATCH (paper:Paper {doi: doi}) RETURN paper
  UNION
  UNWIND $arxiv_ids AS arxiv_id MATCH (paper:Paper {arxiv_id: arxiv_id}) RETURN paper
  UNION
  UNWIND $title_keys AS key
  CALL (key) { MATCH (paper:Paper {title_key: key}) RETURN paper LIMIT $most }
  RETURN paper
  UNION
  UNWIND $head_keys AS key MATCH (paper:Paper {head_key: key}) RETURN paper
  UNION
  UNWIND $tail_keys AS key MATCH (paper:Paper {tail_key: key}) RETURN paper
  UNION
  UNWIND $alias_keys AS key MATCH (:Alias {key: key})-[:ALIAS_OF]->(paper) RETURN paper
}
RETURN collect(paper {
  .id, .title, .authors, .year, .venue, .doi, .arxiv_id, .url, .abstract, .decision, .citation_count,
  .aliases, has_text: coalesce(paper.has_text, false), origin: coalesce(paper.origin, 0)
}) AS works

// name: existing_ids
UNWIND $ids AS id
MATCH (:Paper {id: id})
RETURN collect(id) AS ids

// name: create
UNWIND $rows AS properties
CREATE (paper:Paper)
SET paper = properties

// name: update
UNWIND $rows AS properties
MATCH (paper:Paper {id: properties.id})
SET paper += properties

// name: add_aliases
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
UNWIND row.keys AS key
MERGE (paper)<-[:ALIAS_OF]-(:Alias {key: key})

// name: remove_authors
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[wrote:WROTE]-(author)
DELETE wrote
WITH DISTINCT author
WHERE NOT (author)--()
DELETE author

// name: add_authors
// Rows name their authors by position in $names.
CALL () {
  UNWIND $names AS name
  MERGE (author:Author {name: name})
  RETURN collect(author) AS authors
}
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
UNWIND range(0, size(row.authors) - 1) AS position
WITH paper, position, authors[row.authors[position]] AS author
CREATE (author)-[:WROTE {position: position}]->(paper)

// name: merge
// Hands all that hangs on one node to another. At most one of the two has text.
UNWIND $pairs AS pair
MATCH (dropped:Paper {id: pair.dropped}), (kept:Paper {id: pair.kept})
CALL (dropped, kept) {
  CALL (dropped, kept) {
    MATCH (dropped)-[old:CITES]-()
    WITH old, [paper IN [startNode(old), endNode(old)] | CASE paper WHEN dropped THEN kept ELSE paper END] AS ends
    WITH old, ends[0] AS citing, ends[1] AS cited
    WHERE citing <> cited
    MERGE (citing)-[new:CITES]->(cited)
    ON CREATE SET new = properties(old)
    ON MATCH SET
      new.listed = CASE WHEN new.listed OR old.listed OR (new.entries IS NULL) <> (old.entries IS NULL) THEN true END,
      new.raw = coalesce(new.raw, old.raw),
      new.entries = coalesce(new.entries + old.entries, new.entries, old.entries)
  }
  CALL (dropped, kept) {
    MATCH (dropped)<-[old:CITES_IN_TEXT]-(paragraph)
    MERGE (paragraph)-[new:CITES_IN_TEXT]->(kept)
    ON CREATE SET new = properties(old)
  }
  CALL (dropped, kept) {
    MATCH (element:Element {paper_id: dropped.id})
    SET element.paper_id = kept.id, element.id = kept.id + '#' + element.position
  }
  CALL (dropped, kept) {
    MATCH (dropped)-[old:!CITES]->(other)
    CREATE (kept)-[new:$(type(old))]->(other)
    SET new = properties(old)
  }
  CALL (dropped, kept) {
    MATCH (dropped)<-[old:!CITES&!CITES_IN_TEXT]-(other)
    CREATE (other)-[new:$(type(old))]->(kept)
    SET new = properties(old)
  }
  // Vectors, predictions and the user's own properties. Concepts are extracted again.
  FOREACH (key IN [key IN keys(dropped) WHERE kept[key] IS NULL AND NOT key IN ['concepts_scope', 'concept_graph']] |
    SET kept[key] = dropped[key]
  )
  DETACH DELETE dropped
}

// name: remove_unused
// Works that only a replaced bibliography spoke of.
UNWIND $ids AS id
MATCH (paper:Paper {id: id, origin: 0, has_text: false})
WHERE id STARTS WITH $generated AND NOT (paper)-[:!ALIAS_OF]-()
OPTIONAL MATCH (paper)<-[:ALIAS_OF]-(alias)
DETACH DELETE alias, paper
