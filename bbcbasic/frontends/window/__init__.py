"""--window."""
