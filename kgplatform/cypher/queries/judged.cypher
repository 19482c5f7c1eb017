// name: reviewed
MATCH (review:Review)-[:REVIEWS]->(paper:Paper)
WHERE NOT coalesce(review.is_meta, false) AND trim(review.text) <> ''
  AND (paper.has_text OR paper.abstract IS NOT NULL)
RETURN DISTINCT paper.id AS id, paper.title AS title
ORDER BY id

// name: decided
MATCH (paper:Paper)
WHERE paper.decision IS NOT NULL
RETURN paper.id AS id
ORDER BY id
