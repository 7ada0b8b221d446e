"""Measurements of the product, and the stand-ins that they need."""
