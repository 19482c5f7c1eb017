"""Checking what the model wrote against the paper."""
