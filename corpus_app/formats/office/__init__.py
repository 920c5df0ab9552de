"""The text in Word files and workbooks, as their own programs show it."""
