"""Screens that several games share. They are loaded with a game that uses them."""
