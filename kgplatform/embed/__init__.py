"""Embeddings of papers and their elements, and the impact model."""
