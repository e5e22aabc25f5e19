"""What a button needs that its id cannot hold: moves to animate, a match or a rollout."""
