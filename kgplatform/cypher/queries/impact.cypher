// name: papers_with_citations
MATCH (paper:Paper {has_text: true})
WHERE paper.citation_count >= 0 AND paper.year IS NOT NULL
RETURN paper.id AS id, paper.citation_count * 1.0 / CASE
  WHEN $counted_in > paper.year THEN $counted_in - paper.year ELSE 1
END AS value
ORDER BY id

// name: papers_with_rating
MATCH (review:Review)-[:REVIEWS]->(paper:Paper {has_text: true})
WHERE review.rating IS NOT NULL AND NOT coalesce(review.is_meta, false)
RETURN paper.id AS id, avg(review.rating) AS value
ORDER BY id

// name: clear_citations
MATCH (paper:Paper) WHERE paper.predicted_citations_per_year IS NOT NULL
WITH paper LIMIT $limit
REMOVE paper.predicted_citations_per_year, paper.predicted_citations_per_year_low,
  paper.predicted_citations_per_year_high, paper.predicted_citations_per_year_error
RETURN count(*) AS cleared

// name: clear_rating
MATCH (paper:Paper) WHERE paper.predicted_rating IS NOT NULL
WITH paper LIMIT $limit
REMOVE paper.predicted_rating, paper.predicted_rating_low,
  paper.predicted_rating_high, paper.predicted_rating_error
RETURN count(*) AS cleared

// name: set_predictions
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
SET paper += row.properties
