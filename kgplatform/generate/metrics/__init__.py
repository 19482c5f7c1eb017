"""Scoring drafted reviews against human ones, beside trivial baselines."""
