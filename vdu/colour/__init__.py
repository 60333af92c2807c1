"""From COLOUR, GCOL and VDU 19 to pixel values, inks and the colours shown."""
