"""Deleting what customers said: on request, or once it has been kept long enough."""
