"""Operations of the chat service."""
