"""From committed moves to webhooks."""
