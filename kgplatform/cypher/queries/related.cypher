// name: overview
// The counts come from the count store, whatever the size of the graph.
CALL () { MATCH (paper:Paper) RETURN count(paper) AS works }
CALL () { MATCH (entity:Entity) RETURN count(entity) AS entities }
RETURN works, entities, COLLECT {
  UNWIND $ids AS id
  MATCH (work:Paper {id: id})
  RETURN [id, COUNT { (work)<-[:CITES]-() }, work.citation_vector]
} AS cited

// name: by_references
// Bibliographic coupling. A work that everybody cites says little, and costs the most to follow.
UNWIND $weights AS cited
MATCH (:Paper {id: cited[0]})<-[:CITES]-(paper)
WITH paper, sum(cited[1]) AS shared
ORDER BY shared DESC LIMIT 4 * $limit
RETURN paper.id AS id, shared / sqrt(COUNT { (paper)-[:CITES]->() }) AS score
ORDER BY score DESC, id LIMIT $limit

// name: by_words
CALL db.index.fulltext.queryNodes('paper_text', $lucene, {limit: $limit}) YIELD node, score
RETURN node.id AS id, score

// name: by_concepts
UNWIND $keys AS key
MATCH (entity:Entity {key: key})
WITH entity, COUNT { (entity)<-[:MENTIONS]-() } AS mentions
WHERE mentions <= $most_mentions
MATCH (entity)<-[:MENTIONS]-(paper)
WITH DISTINCT entity, mentions, paper
RETURN paper.id AS id, sum(1 / sqrt(mentions + 3)) AS score
ORDER BY score DESC, id LIMIT $limit

// name: by_paragraphs
// Co-citation within a paragraph, where each cited work shares out one vote among its paragraphs.
UNWIND $ids AS id
MATCH (cited:Paper {id: id})
WITH cited, COUNT { (cited)<-[:CITES_IN_TEXT]-() } AS markers
WHERE markers <= $most_markers
MATCH (cited)<-[:CITES_IN_TEXT]-(paragraph)
WITH paragraph, sum(1.0 / (markers + 2)) AS weight
ORDER BY weight DESC LIMIT $paragraphs
WITH paragraph, weight / sqrt(COUNT { (paragraph)-[:CITES_IN_TEXT]->() }) AS weight
MATCH (paragraph)-[:CITES_IN_TEXT]->(work)
WITH work, sum(weight) AS score
ORDER BY score DESC LIMIT $limit
RETURN work.id AS id, score

// name: neighbours
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN
  paper {.id, .title, .abstract, .year, .authors, .doi, .arxiv_id, .has_text} AS paper,
  COUNT { (paper)-[:CITES]->() } AS reference_count,
  [(paper)-[:CITES]->(cited) WHERE coalesce(cited.year, 0) <= $year | cited.id] AS references,
  CASE WHEN paper.year IS NULL THEN
    head(COLLECT {
      MATCH (paper)-[:CITES]->(cited) WHERE cited.year <= $this_year
      RETURN cited.year ORDER BY cited.year DESC LIMIT 1
    })
  END AS newest_cited

// name: candidates
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN
  paper {.id, .title, .year, .authors, .doi, .arxiv_id, .has_text} AS paper,
  COUNT { (paper)<-[:CITES]-() } AS citations,
  paper.citation_vector AS vector,
  COLLECT {
    MATCH (paper)<-[marker:CITES_IN_TEXT]-(paragraph)
    WITH marker, paragraph LIMIT $contexts
    RETURN right(left(paragraph.text, marker.start), 40)
  } AS contexts,
  CASE WHEN paper.title IS NULL THEN
    head(COLLECT { MATCH (paper)<-[cites:CITES]-() WHERE cites.raw <> '' RETURN cites.raw LIMIT 1 })
  END AS entry,
  CASE WHEN paper.year IS NULL THEN
    head(COLLECT {
      MATCH (paper)-[:CITES]->(cited) WHERE cited.year <= $this_year
      RETURN cited.year ORDER BY cited.year DESC LIMIT 1
    })
  END AS newest_cited

// name: citing
MATCH (:Paper {id: $id})<-[:CITES]-(paper)
RETURN collect(paper.id) AS ids

// name: most_cited
MATCH (paper:Paper)
WITH paper, COUNT { (paper)<-[:CITES]-() } AS citations
WHERE citations > 0
RETURN paper.id AS id, paper.year AS year
ORDER BY citations DESC, id LIMIT $limit

// name: entities
UNWIND $keys AS key
MATCH (entity:Entity {key: key})
RETURN key, entity.type AS type, entity.aliases AS aliases
