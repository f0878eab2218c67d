"""The kinds of question. Each is a `Kind`, in a file with those that are like it."""
