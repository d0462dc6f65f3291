"""Search-based policies, which simulate actions before choosing one, and the value network."""
