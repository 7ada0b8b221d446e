"""Conversations: all that happens around a reply."""
