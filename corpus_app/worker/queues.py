"""The job queues. Each has a worker to itself, so no job waits behind a much longer one."""

TRAINING = "default"
# Training that takes a few seconds: see corpus_app.training.size.
SMALL_TRAINING = "small"
FILES = "files"
