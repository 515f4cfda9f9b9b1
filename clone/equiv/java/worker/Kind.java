package bddup;

/** The kinds of shapes. Their order groups them: whole numbers, reals, sequences and the rest. */
enum Kind {
  BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, BIG, SAMPLE, ENUM, FLOAT, DOUBLE,
  STRING, BUILDER, ARRAY, LIST, SET, MAP, TUPLE, OBJECT, ANY, NULL
}
