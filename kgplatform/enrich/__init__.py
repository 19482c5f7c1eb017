"""`kgp enrich`: details, citation counts and references from OpenAlex."""
