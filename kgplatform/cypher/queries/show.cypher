// name: paper
MATCH (paper:Paper {id: $id})
RETURN paper.id AS id, paper.title AS title, coalesce(paper.authors, []) AS authors, paper.year AS year,
  paper.venue AS venue, paper.doi AS doi, paper.arxiv_id AS arxiv_id, paper.abstract AS abstract,
  coalesce(paper.has_text, false) AS has_text, paper.decision AS decision,
  paper.citation_count AS citation_count,
  head([(paper)<-[:SOURCE_OF]-(source) WHERE source.layout IS NOT NULL | source.path]) AS source,
  COLLECT {
    MATCH (section:Element {paper_id: $id}) WHERE section:Section
    RETURN section {.text, .page, level: coalesce(section.level, 1)} AS heading ORDER BY section.position
  } AS sections,
  COLLECT {
    MATCH (element:Element {paper_id: $id})
    WITH head([label IN labels(element) WHERE label <> 'Element']) AS kind, count(*) AS number
    RETURN [kind, number] ORDER BY number DESC, kind
  } AS elements,
  COLLECT {
    MATCH (paper)-[:MENTIONS]->(entity) WHERE entity.type <> 'Generic'
    WITH entity, count(*) AS mentions
    RETURN entity {.name, .type} ORDER BY mentions DESC, entity.name
  } AS concepts,
  COLLECT {
    MATCH (paper)<-[:REVIEWS]-(review)
    RETURN review {.text, .rating, is_meta: coalesce(review.is_meta, false)} AS shown ORDER BY review.position
  } AS reviews,
  COLLECT {
    MATCH (paper)-[cites:CITES]->(cited)
    RETURN cited {.id, .title, .year, has_text: coalesce(cited.has_text, false), raw: cites.raw}
    ORDER BY cites.entries[0], cited.id
  } AS references,
  COLLECT {
    MATCH (paper)<-[cites:CITES]-(citing)
    WITH cites, citing ORDER BY COUNT { (citing)<-[:CITES]-() } DESC, citing.id LIMIT $most_citing
    RETURN citing {.id, .title, .year, has_text: coalesce(citing.has_text, false), raw: cites.raw}
  } AS cited_by,
  COUNT { (paper)<-[:CITES]-() } AS cited_by_count
