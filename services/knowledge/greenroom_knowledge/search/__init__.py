"""Hybrid search. Chunks, queries and ranking know nothing of where an index is kept."""
