"""Games, trees, and the watcher that a search tells what it does."""
