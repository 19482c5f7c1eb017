// name: read
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN
  paper {
    .id, .title, .authors, .abstract, .year, .venue, .doi, .arxiv_id, .decision, .citation_count, .aliases
  } AS paper,
  head([(paper)<-[:SOURCE_OF]-(source) WHERE source.layout IS NOT NULL | source.layout]) AS layout,
  COLLECT {
    MATCH (element:Element {paper_id: id}) RETURN element.text ORDER BY element.position
  } AS texts,
  COLLECT {
    MATCH (paper)<-[:REVIEWS]-(review)
    RETURN review {.text, .rating, .is_meta} AS fields ORDER BY review.position
  } AS reviews,
  COLLECT {
    MATCH (paper)-[cites:CITES]->(cited) RETURN [cited.id, cites.entries] ORDER BY cited.id
  } AS cited

// name: by_title
MATCH (paper:Paper {title_key: $key})
RETURN paper.id AS id, paper.title AS title, paper.has_text AS has_text
ORDER BY id

// name: by_identifier
CALL () {
  MATCH (paper:Paper {doi: $doi}) RETURN paper
  UNION
  MATCH (paper:Paper {arxiv_id: $arxiv_id}) RETURN paper
}
RETURN paper.id AS id, paper.title AS title, paper.has_text AS has_text
ORDER BY id

// name: by_id
MATCH (paper:Paper {id: $id})
RETURN paper.id AS id, paper.title AS title, paper.has_text AS has_text

// name: by_words
MATCH (paper:Paper)
WHERE (paper.has_text OR paper.abstract IS NOT NULL) AND toLower(paper.title) CONTAINS toLower($words)
RETURN paper.id AS id, paper.title AS title, paper.has_text AS has_text
ORDER BY title
LIMIT 10
