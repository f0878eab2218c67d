"""What the `gametree` command does."""
