"""Drafting a review from a `Subgraph`."""
