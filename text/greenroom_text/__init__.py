"""Text analysis, in English and Chinese: sentences, terms, numbers, negation and the like. No I/O."""
