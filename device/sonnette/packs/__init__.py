"""The games that come with Sonnette. Added packs are imported as if they were here."""
