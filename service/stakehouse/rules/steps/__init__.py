"""What several moves do, or check."""
