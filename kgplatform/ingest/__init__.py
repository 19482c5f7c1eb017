"""Readers that turn files into `Document`s."""
