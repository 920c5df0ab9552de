"""The REST API over what is stored, and what the other apps' endpoints are built from."""
