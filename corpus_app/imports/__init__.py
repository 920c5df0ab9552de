"""From uploaded files to stored documents: read, preview, store."""
