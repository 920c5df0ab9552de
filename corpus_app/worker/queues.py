"""The job queues. Each has a worker to itself, so an import never waits for training."""

TRAINING = "default"
FILES = "files"
