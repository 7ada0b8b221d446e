"""What the AI may do besides answering: look up orders, offer refunds, call the shop's own actions."""
