"""Releases and the live version."""
