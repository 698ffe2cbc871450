"""Rules and dials as people type them."""
