"""`python -m bot` is `boardbot`."""

import sys

from bot.terminal.main import main

sys.exit(main())
