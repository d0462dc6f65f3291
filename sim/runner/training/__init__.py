"""Train the value network and cache its weights on disk."""
