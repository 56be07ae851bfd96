"""Quiz: one seat asks aloud, and the console says who rang first."""
