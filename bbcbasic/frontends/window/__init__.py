"""--window: the screen, keyboard, mouse and sound, through pygame. Start at `frontend`."""
