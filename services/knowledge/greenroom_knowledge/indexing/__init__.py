"""From texts to vectors and indexes, which can always be made again."""
