"""How well the gate tells harmful edits from harmless ones, measured through the HTTP API of a real stack."""
