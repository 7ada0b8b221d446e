"""The built-in responder, which needs no model: it quotes passages, and finds orders by wording."""
