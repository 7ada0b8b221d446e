"""Workspaces, their settings and usage, the draft outside knowledge, releases and the audit log."""
