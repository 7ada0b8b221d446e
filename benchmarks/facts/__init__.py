"""How many harmful edits the fact finder holds, how many harmless ones it lets through, and how fast."""
