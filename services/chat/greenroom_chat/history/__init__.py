"""The distinct questions that customers have asked, which the gate replays."""
