"""The BBC Micro: its memory, its registers, and its operating system's entry points, with no ROM."""
