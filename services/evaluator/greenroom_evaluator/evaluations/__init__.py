"""Releases, checks, test runs and reviews: each is an evaluation of a candidate."""
