"""The gate: decides whether a candidate may reach customers, and says why not."""
