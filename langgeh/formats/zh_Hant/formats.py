# Django's own leave 365000 unbroken.
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
