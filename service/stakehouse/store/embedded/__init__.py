"""The Redis that the service runs for itself when it is given no URL."""
