// name: paper_text
CREATE FULLTEXT INDEX paper_text IF NOT EXISTS
FOR (paper:Paper) ON EACH [paper.title, paper.abstract, paper.authors]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}

// name: element_text
// With paper_id in the index, a search within one paper does not walk the hits of all the others.
CREATE FULLTEXT INDEX element_text IF NOT EXISTS
FOR (element:Paragraph|Caption|Table) ON EACH [element.text, element.paper_id]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}

// name: online
SHOW FULLTEXT INDEXES YIELD name, state
WHERE state = 'ONLINE'
RETURN name

// name: await_index
CALL db.awaitIndex($name, 86400)

// name: papers_by_words
// Of works that fit about equally well, the one that the library cites is the likelier to be meant.
CALL db.index.fulltext.queryNodes('paper_text', $lucene, {limit: $limit + 200}) YIELD node AS paper, score
WITH paper, score * (1 + log(1 + COUNT { (paper)<-[:CITES]-() }) / 10) AS score
ORDER BY score DESC, paper.id LIMIT $limit
RETURN paper.id AS id, null AS element_id, score

// name: passages_by_words
CALL db.index.fulltext.queryNodes('element_text', $lucene, {limit: $limit + 200}) YIELD node AS element, score
WHERE $paper IS NULL OR element.paper_id = $paper
RETURN element.paper_id AS id, element.id AS element_id, score
ORDER BY score DESC, element_id LIMIT $limit

// name: papers_by_vector
// The index is approximate, and misses less when it is asked for more.
CALL db.index.vector.queryNodes($index, $limit + 50, $vector) YIELD node AS paper, score
RETURN paper.id AS id, null AS element_id, 2 * score - 1 AS score
ORDER BY score DESC, id LIMIT $limit

// name: passages_by_vector
UNWIND $papers AS id
MATCH (paper:Paper {id: id, has_text: true})
WITH paper LIMIT $most_papers
MATCH (element:Element {paper_id: paper.id})
WHERE element:Paragraph|Caption|Table AND element.vector IS NOT NULL
WITH element, 2 * vector.similarity.cosine(element.vector, $vector) - 1 AS score
ORDER BY score DESC LIMIT $limit
RETURN element.paper_id AS id, element.id AS element_id, score

// name: vectors
MATCH (paper:Paper {id: $id})
RETURN paper.citation_vector AS citation_vector, paper.text_vector AS text_vector

// name: describe
UNWIND $hits AS hit
MATCH (paper:Paper {id: hit.id})
OPTIONAL MATCH (element:Element {id: hit.element_id})
RETURN hit.id AS id, paper.title AS title, coalesce(paper.authors, []) AS authors, paper.year AS year,
  paper.venue AS venue, coalesce(paper.has_text, false) AS has_text, hit.score AS score,
  coalesce(element.text, paper.abstract, '') AS text, element.id AS element_id,
  head([label IN labels(element) WHERE label <> 'Element']) AS kind,
  head([(element)<-[:PARENT_OF]-(section:Section) | section.text]) AS section,
  element.page AS page, element.bbox AS bbox

// name: papers_by_title
CALL db.index.fulltext.queryNodes('paper_text', $lucene, {limit: 500}) YIELD node AS paper
RETURN paper.id AS id

// name: papers_by_source
MATCH (source:Source)-[:SOURCE_OF]->(paper)
WHERE source.path IN $paths
RETURN DISTINCT paper.id AS id

// name: most_cited_first
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN id, paper.title AS title, paper.has_text AS has_text, COUNT { (paper)<-[:CITES]-() } AS citations
ORDER BY citations DESC, id

// name: concept_by_name
CALL () {
  MATCH (entity:Entity) WHERE entity.key IN $keys RETURN entity
  UNION
  MATCH (entity:Entity) WHERE toLower($name) IN entity.aliases RETURN entity
}
RETURN entity.name AS name
ORDER BY entity.type = 'Generic', COUNT { (entity)<-[:MENTIONS]-() } DESC, name LIMIT 1

// name: concepts_containing
MATCH (entity:Entity)
WHERE toLower(entity.name) CONTAINS toLower($name) AND entity.type <> 'Generic'
RETURN entity.name AS name
ORDER BY COUNT { (entity)<-[:MENTIONS]-() } DESC, name LIMIT 8

// name: any_concept
MATCH (entity:Entity)
RETURN entity.name AS name LIMIT 1
