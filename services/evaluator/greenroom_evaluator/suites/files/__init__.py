"""Tests as CSV, xlsx and YAML."""
