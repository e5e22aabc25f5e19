"""What a button needs that its id cannot hold: moves to animate, or a match to replay."""
