"""LangGeh Studio: settings, root URLs and the console command."""
