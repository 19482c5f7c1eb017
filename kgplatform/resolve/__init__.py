"""Deciding when two records describe one work, so that each work is one node."""
