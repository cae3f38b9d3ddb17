"""What `stakehouse serve` sets up around the app."""
