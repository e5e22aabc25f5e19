"""What runs inside the sandbox. The host imports `values` from here, and nothing else.

Imports within it are relative, since it is built in under another name. Any change to it has every
operator's sandbox rebuilt.
"""
