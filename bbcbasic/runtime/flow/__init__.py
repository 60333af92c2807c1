"""Where control is, and where it will go: labels, the control stack and error handlers."""
