"""Who may use a corpus: members, invitations, passwords and API tokens."""
