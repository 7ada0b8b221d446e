"""People: their passwords, sessions and memberships, and the links that let them in."""
