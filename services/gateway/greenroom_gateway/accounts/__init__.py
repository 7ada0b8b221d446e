"""People: their passwords, sessions and memberships, and invitations."""
