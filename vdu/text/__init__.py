"""Characters at the text cursor: the font, the text window, and the cells of ordinary modes and of MODE 7."""
