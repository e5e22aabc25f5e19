"""The files that programs save: Jellyfish matches, XG's own files, SGF, and text exports."""
