// name: own_ids
// Papers that the user loaded or listed, as opposed to works that those cite.
MATCH (paper:Paper)
WHERE paper.has_text OR paper.origin > 0 OR NOT paper.id STARTS WITH $generated
RETURN collect(paper.id) AS ids

// name: cited_ids
UNWIND $ids AS id
MATCH (:Paper {id: id})-[:CITES]->(cited)
RETURN collect(DISTINCT cited.id) AS ids

// name: unasked
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
WHERE coalesce(paper.enrichment, '') IN $states
RETURN paper {
  .id, .title, .authors, .year, .doi, .arxiv_id, .url, .aliases,
  has_text: coalesce(paper.has_text, false), origin: coalesce(paper.origin, 0)
} AS work
ORDER BY COUNT { (paper)<-[:CITES]-() } DESC, id

// name: forget
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
REMOVE paper.enrichment

// name: mark_found
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
SET paper.enrichment = 'found', paper.openalex_references = row.references

// name: mark_missing
UNWIND $ids AS id
MATCH (paper:Paper {id: id}) WHERE coalesce(paper.enrichment, '') <> 'found'
SET paper.enrichment = $state

// name: unknown_references
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
UNWIND paper.openalex_references AS key
WITH key, count(*) AS citations
WHERE citations >= $fewest AND NOT EXISTS { (:Alias {key: key}) }
RETURN key
ORDER BY citations DESC, key

// name: drop_references
MATCH (paper:Paper) WHERE any(key IN paper.openalex_references WHERE key IN $keys)
SET paper.openalex_references = [key IN paper.openalex_references WHERE NOT key IN $keys]

// name: with_references
MATCH (paper:Paper) WHERE size(paper.openalex_references) > 0
RETURN collect(paper.id) AS ids

// name: link
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
WITH paper, [(paper)-[:CITES]->(known) | known] AS known
UNWIND paper.openalex_references AS key
MATCH (:Alias {key: key})-[:ALIAS_OF]->(cited)
WHERE cited <> paper AND NOT cited IN known
WITH DISTINCT paper, cited
CREATE (paper)-[:CITES]->(cited)
RETURN count(*) AS added
