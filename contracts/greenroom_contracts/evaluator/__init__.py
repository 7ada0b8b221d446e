"""Operations of the evaluator service."""
