"""What an operator deploys, and the tools that check it."""
