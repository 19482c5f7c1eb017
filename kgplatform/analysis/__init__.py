"""The analyst's tools: search, one paper at a glance, and saved queries."""
