"""The site's tree.html: a link that holds a tree, and opens its stepper."""
