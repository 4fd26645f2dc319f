"""From an instructor's sources to what students get."""
