"""Setting, marking and explaining questions: in a quiz, in practice and on paper."""
