"""A program as text and as tokenised bytes. docs/forms.md lists the forms that it takes in a file."""
