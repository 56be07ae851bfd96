"""The games that come with Sonnette, a folder each. Added packs are imported as if they were here."""
