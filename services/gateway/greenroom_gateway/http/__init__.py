"""The HTTP API, generated from the operations that the contracts declare."""
