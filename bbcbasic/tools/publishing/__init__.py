"""`bbctool publish`: a folder of static files that plays a program. Start at `command`."""
