"""Ding: flip fruit and animal cards, and race to the bell."""
