"""Snapshots: the Ready entries of one moment, named by their content."""
