"""The shop's customers and their orders."""
