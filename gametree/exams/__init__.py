"""Setting an exam, printing it, marking a class, and exporting it as a quiz."""
