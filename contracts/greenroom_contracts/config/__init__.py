"""Operations of the config service."""
