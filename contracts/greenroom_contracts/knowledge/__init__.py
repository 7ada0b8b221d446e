"""Operations of the knowledge service."""
