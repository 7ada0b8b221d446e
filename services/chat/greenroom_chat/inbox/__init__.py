"""What staff do with conversations."""
