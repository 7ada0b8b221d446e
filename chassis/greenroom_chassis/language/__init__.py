"""Reading English and Chinese text without a model."""
