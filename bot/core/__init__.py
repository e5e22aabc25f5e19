"""What every other part of the bot speaks in: replies, controls, errors and settings."""
