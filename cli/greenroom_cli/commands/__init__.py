"""The commands. Each turns its arguments into requests, and leaves the showing to `views`."""
