"""What the rules are written in: records, limits, input and refusals."""
