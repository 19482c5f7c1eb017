"""Findings: remarks computed from the paper and the graph. Where a check is unsure it says nothing."""
