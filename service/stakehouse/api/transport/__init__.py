"""What both APIs travel on: connections, bodies, event streams and error responses."""
