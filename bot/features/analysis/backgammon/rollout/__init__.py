"""A truncated rollout of the top plays or of the cube."""
