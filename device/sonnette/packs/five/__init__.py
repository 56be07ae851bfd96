"""Five: ring when exactly five of one fruit are showing."""
