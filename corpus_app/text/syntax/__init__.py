"""Parts of speech and dependency trees, as Universal Dependencies defines them."""
