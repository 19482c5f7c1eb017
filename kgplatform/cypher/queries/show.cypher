// name: paper
MATCH (paper:Paper {id: $id})
RETURN paper {
  .id, .title, .year, .venue, .doi, .arxiv_id, .abstract, .decision, .citation_count,
  authors: coalesce(paper.authors, []),
  has_text: coalesce(paper.has_text, false),
  source: head([(paper)<-[:SOURCE_OF]-(source) WHERE source.layout IS NOT NULL | source.path]),
  sections: COLLECT {
    MATCH (section:Element {paper_id: $id}) WHERE section:Section
    RETURN section {.text, .page, level: coalesce(section.level, 1)} ORDER BY section.position
  },
  elements: COLLECT {
    MATCH (element:Element {paper_id: $id})
    WITH head([label IN labels(element) WHERE label <> 'Element']) AS kind, count(*) AS elements
    RETURN [kind, elements] ORDER BY elements DESC, kind
  },
  concepts: COLLECT {
    MATCH (paper)-[:MENTIONS]->(entity) WHERE entity.type <> 'Generic'
    WITH entity, count(*) AS mentions
    RETURN entity {.name, .type} ORDER BY mentions DESC, entity.name
  },
  reviews: COLLECT {
    MATCH (paper)<-[:REVIEWS]-(review)
    RETURN review {.text, .rating, is_meta: coalesce(review.is_meta, false)} ORDER BY review.position
  },
  references: COLLECT {
    MATCH (paper)-[cites:CITES]->(cited)
    RETURN cited {.id, .title, .year, has_text: coalesce(cited.has_text, false), raw: cites.raw}
    ORDER BY cites.entries[0], cited.id
  },
  cited_by: COLLECT {
    MATCH (paper)<-[cites:CITES]-(citing)
    WITH cites, citing ORDER BY COUNT { (citing)<-[:CITES]-() } DESC, citing.id LIMIT $most_citing
    RETURN citing {.id, .title, .year, has_text: coalesce(citing.has_text, false), raw: cites.raw}
  },
  cited_by_count: COUNT { (paper)<-[:CITES]-() }
} AS paper
