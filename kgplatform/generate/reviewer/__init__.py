"""The graph-conditioned BART that drafts reviews (KID-Review; Yuan and Liu, AAAI 2022)."""
