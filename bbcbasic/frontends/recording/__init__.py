"""--record."""
