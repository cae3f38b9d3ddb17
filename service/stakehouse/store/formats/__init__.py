"""How what is stored is written down, and how an older format is read."""
