"""How links get right: proposals, queues and the editor."""
