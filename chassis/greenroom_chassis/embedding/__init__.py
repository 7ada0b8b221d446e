"""Texts as vectors, from the model that GREENROOM_EMBEDDER names."""

from greenroom_chassis.embedding.embedder import Embedder, EmbeddingFailed, Vectors
from greenroom_chassis.embedding.local import LocalEmbedder
from greenroom_chassis.settings import Settings

__all__ = ["Embedder", "EmbeddingFailed", "Vectors", "open_embedder"]


def open_embedder(settings: Settings) -> Embedder | None:
    """For `service.shared`. It returns at once: a local model loads in the background."""
    if settings.embedder.lower() == "none":
        return None
    if settings.embedder.startswith("provider:"):
        from greenroom_chassis.embedding.provider import ProviderEmbedder  # openai takes a second to import

        return ProviderEmbedder(settings)
    return LocalEmbedder(settings)
