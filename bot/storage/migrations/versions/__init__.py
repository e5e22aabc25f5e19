"""One module for each schema. A released one never changes what it does."""
