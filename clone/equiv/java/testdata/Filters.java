package sample;

import com.example.Audit;
import com.example.Base;
import com.example.Checked;
import java.io.File;
import java.util.*;

// Each method's comment gives what the default filters do with it, and then what the paper's do.
public abstract class Filters extends Base {
  private int size;
  private Audit audit;

  @Checked public static int plain(@Checked int a) { int b = a * 2; return b; } // kept | kept
  int oneStatement(int a) { return a * 3; } // kept | one statement
  void fills(int[] a) { a[0] = 1; a[1] = 2; } // kept | returns void
  int helped(int a) { a++; return plain(a) + size; } // kept | needs other members of its class
  long streams(List<String> a) { a.add(""); return a.stream().map(java.util.function.Function.identity()).count(); } // kept | type outside java.lang and java.util
  int getSize() { return size; } // getter or setter | one statement
  void setSize(int size) { this.size = size; } // getter or setter | returns void
  void idles(int a) { a++; a--; } // no output | returns void
  abstract int bodiless(); // no body | no body
  public static void main(String[] args) { System.out.println(1); } // main method | main method
  boolean readsFile(String a) { File f = new File(a); return f.exists(); } // type outside java.lang and java.util | type outside java.lang and java.util
  int takesUnknown(Audit a) { int b = 1; return b; } // type outside java.lang and java.util | type outside java.lang and java.util
  int usesUnknownField(int a) { audit.note(a); return a; } // type outside java.lang and java.util | type outside java.lang and java.util
  int inherits(int a) { a++; return fromBase(a); } // type outside java.lang and java.util | type outside java.lang and java.util
  int hidden(int a) { Stack<Integer> s = new Stack<>(); return a + s.own; } // kept | type outside java.lang and java.util
  double gambles(int a) { a++; return a * Math.random(); } // depends on the clock or on chance | depends on the clock or on chance
  int seeded(int a) { a++; return new Random(a).nextInt(); } // kept | kept
  int sleeps(int a) throws Exception { Thread.sleep(a); return a; } // uses threads, reflection or the system | uses threads, reflection or the system
  int takesCode(Runnable a) { a.run(); return 1; } // no inputs for a parameter's type | no inputs for a parameter's type
  Iterator<String> lazy(List<String> a) { a.add(""); return a.iterator(); } // result cannot be compared | result cannot be compared
  int callsAbstract(int a) { a++; return a + bodiless(); } // its object cannot be made | needs other members of its class
}
