"""API keys, the widget key, and the limits on those who use them."""
