"""The local stack: real NATS and MongoDB servers, run as children of this process."""
