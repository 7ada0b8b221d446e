"""Backups: every database at one moment, with the events that were still to be handled."""
