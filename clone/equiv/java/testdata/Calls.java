package sample;

import static java.lang.Math.*;
import static sample.Calls.Colour.RED;

import com.example.Base;
import java.util.*;
import java.util.function.IntUnaryOperator;

// A comment with an arrow gives a call of the next method: its input, and all that it does.
public class Calls extends Base implements Limits {
  enum Colour {
    RED(1), GREEN(2) { @Override int weight() { return 20; } };
    final int code;
    Colour(int code) { this.code = code; }
    int weight() { return code; }
  }

  record Point(int x, int y) {
    Point { x = abs(x); }
    // {"args":[1],"globals":{"x":-2,"y":3}} -> 6
    int plus(int n) { return x() + y + n; }
  }

  static class Node { int value; Node next; }

  interface Shape { double area(); default double twice() { return 2 * area(); } }
  static final class Square implements Shape {
    private final double side;
    // {"args":[2]} -> Square{side=2.0}
    Square(double side) { this.side = side; System.out.flush(); }
    public double area() { return side * side; }
  }

  static class Failure extends RuntimeException {}

  static class Counter {
    private final int step;
    private int count = 10;
    Counter() { step = 3; }
    // {"args":[]} -> 13 count=13
    // {"args":[],"globals":{"count":1,"step":100}} -> 4 count=4
    int next() { return count += step; }

    private final List<String> notes = new ArrayList<>();
    private final int[] fixed = {1, 2};
    void note(String s) { notes.add(s); }
    // {"args":[],"globals":{"notes":["a","b"],"fixed":[]}} -> 4
    int size() { return notes.size() + fixed.length; }
  }

  private static final int[] SQUARES = new int[4], UNUSED = Base.table();
  private static final List<String> SEEN = new ArrayList<>();
  private static final Random DICE = new Random(1);
  private static int calls;
  static { for (int i = 0; i < 4; i++) SQUARES[i] = i * i; }

  // {"args":[3]} -> 16
  private int table(int i) { return SQUARES[i] + MOST; }

  // {"args":["a"]} -> 2 SEEN=["a"] SQUARES=[1, 1, 4, 9] calls=1
  // {"args":["b"]} -> 2 SEEN=["b"] SQUARES=[1, 1, 4, 9] calls=1
  // {"args":["c"],"globals":{"SEEN":["z"],"calls":5}} -> 8 SEEN=["z", "c"] SQUARES=[1, 1, 4, 9] calls=6
  // {"args":["d"]} -> 2 SEEN=["d"] SQUARES=[1, 1, 4, 9] calls=1
  static int remembers(String s) { SEEN.add(s); SQUARES[0]++; return ++calls + SEEN.size(); }

  // {"args":[100]} -> 85
  // {"args":[100]} -> 85
  static int rolls(int n) { return DICE.nextInt(n); }

  // {"args":["GREEN"]} -> 21
  // {"args":[null]} -> throws java.lang.NullPointerException
  static int colours(Colour c) { switch (c) { case RED: return 0; default: return c.weight() + RED.code; } }

  // {"args":["b",3]} -> "two-3"
  static String switches(char c, byte b) {
    final int three = 3;
    String s = switch (c) { case 'a' -> "one"; case 'b', 'c' -> { yield "two"; } default -> throw new Failure(); };
    switch (b) { case three -> s += -b; default -> {} }
    switch (s) { case "o" + "ne": case "": s = null; }
    return s;
  }

  // {"args":[1]} -> throws Failure
  static int fails(int n) { int a, b[] = {n}; if (n > 0 && (a = b[0]) > 0) throw new Failure(); while (true) { return n; } }

  // {"args":[16777217,16777216]} -> true
  static boolean widens(int a, float b) { return a == b; }

  // {"args":[1000,1000]} -> false
  static boolean boxes(Integer a, Integer b) { return a == b; }

  // {"args":["NaN"]} -> [false, false, true, NaN]
  static List<Object> unordered(double x) { return List.of(x < 0, x >= 0, x != x, -x); }

  // {"args":["ab"]} -> 2
  static int patterns(Object o) { if (!(o instanceof String s) || s.isEmpty()) return 0; assert s.length() > 9; return s.length(); }

  // {"args":[2]} -> 11.0
  static double nests(int n) {
    IntUnaryOperator f = new IntUnaryOperator() { public int applyAsInt(int x) { return x > 1 ? x + 1 : x; } };
    class Local { int twice(int x) { return 2 * x; } }
    var g = f.andThen(x -> x < 0 ? 0 : x);
    outer: for (;;) do break outer; while (n > 0);
    return g.applyAsInt(n) + new Square(new Local().twice(1)).twice();
  }

  // {"args":[{"value":1,"next":{"value":2,"next":null}}]} -> {x=1, y=2} argument {next=null, value=1}
  static Point unlinks(Node n) { Point p = new Point(-n.value, n.next.value); n.next = null; return p; }

  // {"args":[[["b",[1]],["a",[]]],[3,1]]} -> {"a", "b"} (in memory shared with an input) argument {"a"=[], "b"=[1]}
  static <T extends Comparable<T>> Set<String> maps(Map<String, List<Long>> m, T... rest) { m.put("a", List.of()); m.put("b", (List) List.of(1)); return m.keySet(); }

  // {"args":[[1,2]]} -> argument [2, 1] prints "1\n[to standard error] !"
  // {"args":["text"]} -> unfit
  static void swaps(int[] a) { System.out.println(a[0]); System.err.print('!'); int t = a[0]; a[0] = a[1]; a[1] = t; }

  // {"args":[0]} -> timed out
  // {"args":[1]} -> exited
  // {"args":[2]} -> exited
  // {"args":[3]} -> over a limit
  // {"args":[4]} -> over a limit
  // {"args":[5]} -> over a limit
  // {"args":[6]} -> over a limit
  // {"args":[7]} -> timed out
  // {"args":[8]} -> 8
  static int misbehaves(int n) {
    while (n == 0) try { for (;;) {} } catch (Throwable t) { continue; }
    if (n == 1) System.exit(0);
    if (n == 2) Runtime.getRuntime().halt(0);
    if (n == 3) return misbehaves(n);
    if (n == 4) return new long[Integer.MAX_VALUE - 9].length;
    if (n == 5) return new long[100000][100000].length;
    while (n == 6) System.out.println("again");
    if (n == 7) java.util.stream.IntStream.iterate(0, i -> i).sum();
    return n;
  }
}

interface Limits { int MOST = 7; }
