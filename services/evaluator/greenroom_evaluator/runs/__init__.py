"""Runs of tests outside the gate: started by a person, or daily."""
