"""What a program does."""
