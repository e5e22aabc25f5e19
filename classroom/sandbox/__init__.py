"""Real CPython inside WebAssembly, with no files, network, clock or environment."""
