"""--record, which writes the frames that were shown as a GIF89a animation. Start at `recorder`."""
