"""Disc images and zips."""
