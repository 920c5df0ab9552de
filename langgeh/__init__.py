"""LangGeh Studio: settings, root URLs and the console command."""

__version__ = "0.1.0"
