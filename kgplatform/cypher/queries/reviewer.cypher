// name: reviews
MATCH (review:Review)-[:REVIEWS]->(paper:Paper)
WHERE NOT coalesce(review.is_meta, false) AND trim(review.text) <> ''
  AND (paper.has_text OR paper.abstract IS NOT NULL)
RETURN paper.id AS id, collect(review.text) AS texts
ORDER BY id
