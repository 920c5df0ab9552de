"""Running text: plain, in Word or as subtitles, in one language or two."""
