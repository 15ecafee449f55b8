"""Long-term project memory for coding agents.

The public Python surface is `__version__`. Every module is private: programs use the command line and its `--json`.
"""

__version__ = "0.1.0"
