"""What every service needs: the bus, the store, the outbox, models, telemetry and settings."""
