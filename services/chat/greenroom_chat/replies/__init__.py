"""The one pipeline behind replies to customers, test chat and rehearsals."""
