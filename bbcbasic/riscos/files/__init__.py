"""The SWIs and star commands that concern files."""
