"""The draft's entries, and every text that they have had."""
