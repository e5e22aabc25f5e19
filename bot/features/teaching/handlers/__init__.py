"""What `/class` does. Discord decides who may call it."""
