"""The impact model: citations a year, or the mean rating, from a paper's refined graph."""
