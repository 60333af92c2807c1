"""The devices of one computer: memory, clock, keyboard, mouse, sound and filing system."""
