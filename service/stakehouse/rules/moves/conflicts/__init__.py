"""The moves of Agora."""
