// name: summaries
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN id, paper.title AS title, COUNT { (:Element {paper_id: id}) } AS elements,
  COUNT { (paper)<-[:REVIEWS]-() } AS reviews,
  COUNT { (paper)<-[:CITES]-(citing) WHERE NOT citing.id IN $ids } AS cited_by

// name: drop_citations
UNWIND $ids AS id
MATCH (:Paper {id: id})-[cites:CITES]->(cited)
DELETE cites
RETURN collect(DISTINCT cited.id) AS uncited

// name: drop_elements
UNWIND $ids AS id
MATCH (element:Element {paper_id: id})
DETACH DELETE element

// name: drop_attachments
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[:REVIEWS|SOURCE_OF|ALIAS_OF]-(attachment)
DETACH DELETE attachment

// name: still_cited
// With the printed entries of the first papers that cite it, and whether a list or record does.
UNWIND $ids AS id
MATCH (paper:Paper {id: id}) WHERE EXISTS { (paper)<-[:CITES]-() }
RETURN paper {.id, .title, .authors, .year, .doi, .arxiv_id, .aliases} AS work,
  EXISTS { (paper)<-[cites:CITES]-() WHERE cites.entries IS NULL OR cites.listed } AS is_listed,
  COLLECT {
    MATCH (paper)<-[cites:CITES]-(citing)<-[:SOURCE_OF]-(source)
    WHERE cites.entries IS NOT NULL AND source.layout IS NOT NULL
    WITH cites, citing, source ORDER BY citing.id LIMIT $most
    RETURN [source.layout, cites.entries]
  } AS printed

// name: strip
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
SET paper = {id: id, has_text: false, origin: 0}

// name: drop_papers
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
DETACH DELETE paper

// name: only_cited
// Works known only from citations. Those that `kgp enrich` looked up cite others in turn.
UNWIND $ids AS id
MATCH (paper:Paper {id: id, origin: 0, has_text: false})
WHERE paper.decision IS NULL AND NOT EXISTS { (paper)-[:!CITES&!ALIAS_OF&!MENTIONS]-() }
  AND CASE
    WHEN id STARTS WITH $generated AND paper.enrichment = 'found' THEN true
    ELSE NOT EXISTS { (paper)-[:CITES]->() } AND paper.abstract IS NULL AND paper.citation_count IS NULL
  END
RETURN id, [(paper)<-[:CITES]-(citing) | citing.id] AS citing, [(paper)-[:CITES]->(cited) | cited.id] AS cited
