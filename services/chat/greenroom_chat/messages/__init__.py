"""Rules that read a customer's message, and the fixed texts that code writes back."""
