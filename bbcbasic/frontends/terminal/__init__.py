"""--terminal."""
