"""Keys, and the workspaces that they open."""
