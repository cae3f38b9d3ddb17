"""What any game must satisfy. Imports are checked against it, and so is every game in the tests."""
