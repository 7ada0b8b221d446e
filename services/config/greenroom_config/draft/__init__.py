"""The draft: editing it, comparing it, freezing it."""
