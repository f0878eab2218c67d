"""Working alone: the quiz, exercises, checking code, practice and progress."""
