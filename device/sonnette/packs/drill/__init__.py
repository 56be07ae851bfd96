"""Drill: tables of Ding that come faster and faster."""
