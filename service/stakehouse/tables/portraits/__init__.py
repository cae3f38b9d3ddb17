"""From the pictures that people bring to the small squares that are stored."""
