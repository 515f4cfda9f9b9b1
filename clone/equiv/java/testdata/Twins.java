// Methods whose names start with the same word and end in 1 and 2 are twins. No others are.
class Twins {
  static final int TEN = 10;
  int low, high;

  int renamed1(int a, int b) { int c = a - b; return c * TEN; }
  private static int renamed2(final int x, int y) {
    int z = (x - y); // the same
    return z * TEN;
  }
  int swapped(int a, int b) { int c = b - a; return c * TEN; }
  int widened(int a, int b) { int c = a - b; return (int) (c * 10L); }

  int helped1(int a) { return up1(a) + 1; }
  int helped2(int a) { return up2(a) + 1; }
  int misled(int a) { return down(a) + 1; }
  static int up1(int a) { return a + 2; }
  static int up2(int b) { return b + 2; }
  static int down(int a) { return a - 2; }

  boolean under(int a) { return a < low; }
  boolean below(int a) { return a < high; }

  int starts(int a) { for (a++; ; ) { if (a > 0) return a; } }
  int steps(int a) { for (; ; a++) { if (a > 0) return a; } }

  int least(int a, int b) { return Math.min(a, b); }
  int most(int a, int b) { return Math.max(a, b); }
}
