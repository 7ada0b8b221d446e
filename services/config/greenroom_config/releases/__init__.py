"""Releases and the live pointer."""
