"""The moves of Jackrealms."""
