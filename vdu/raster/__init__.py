"""What is drawn on, and how it is stored: modes, pixel formats, rasters and screen memory."""
