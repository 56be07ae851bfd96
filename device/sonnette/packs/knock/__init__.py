"""Knock: shed your cards, or knock when you believe you hold the fewest."""
