"""Made-up screenshots, and the training of the two networks on them. The bot imports none of it."""
