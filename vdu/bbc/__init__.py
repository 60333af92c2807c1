"""The same drivers in a BBC Micro's memory, where programs can reach the screen, the font and page 3."""
