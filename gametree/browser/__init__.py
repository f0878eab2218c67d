"""All that differs when Python runs inside a web page, as it does on the site."""
