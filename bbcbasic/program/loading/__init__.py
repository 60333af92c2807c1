"""The forms that a program takes in a file, and the way back to a listing. Start at `forms`."""
