"""Reflex: wait for the signal, then ring."""
