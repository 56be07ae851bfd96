"""Games as folders: reading, building, loading and checking them."""
