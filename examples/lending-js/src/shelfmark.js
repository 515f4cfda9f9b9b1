const marks = new Map();

/** Returns the label on a book's spine. */
export function shelfmark(author) {
  if (!marks.has(author)) marks.set(author, abbreviate(author));
  return marks.get(author);
}

function abbreviate(author) {
  return author.slice(0, 3).toUpperCase();
}
