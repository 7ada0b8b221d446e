"""Counts of what the AI did, by version and question type."""
