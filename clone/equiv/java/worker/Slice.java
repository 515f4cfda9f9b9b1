package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** What one method needs of its project. A method that needs more than that and the {@link Library} is refused. */
final class Slice {
  /** How much of a class is needed. Only a whole one keeps its supertypes, which may be unknown. */
  enum Use { STATICS, RECEIVER, WHOLE }

  private static final Pattern SETS_TIME = Pattern.compile("\\.(setTime|setTimeInMillis)\\(|\\.clear\\(\\)");
  private static final Pattern SIGNALS = Pattern.compile("out|err|(require|check|print).*");

  final Source source;
  final ExecutableElement target;
  final TypeElement home;
  final Map<TypeElement, Use> classes = new LinkedHashMap<>();
  /** The methods, fields and initialisers, in the order in which they were found. */
  final Map<Tree, TreePath> members = new LinkedHashMap<>();
  /** The target and the methods that it calls by name: those whose branches count. */
  final Set<Element> called = new HashSet<>();
  final Set<Element> fields = new LinkedHashSet<>();
  final Set<Object> constants = new LinkedHashSet<>();
  /** The types that it tells an Object by, and the defaults of the JVM that it reads. */
  final Set<String> casts = new TreeSet<>();
  final Set<String> defaults = new TreeSet<>();
  /** Whether it reads a variable of the class path, which no input can set. */
  boolean open;
  boolean readsArguments;
  /** Whether anything is printed or thrown, or the JVM is ended. */
  boolean signals;

  private final boolean strict;
  private final Deque<TreePath> pending = new ArrayDeque<>();

  /** With construct, the method's object is made by the class's own constructor without parameters, if it has one. */
  Slice(Source source, ExecutableElement target, boolean strict, boolean construct) {
    this.source = source;
    this.target = target;
    this.strict = strict;
    home = (TypeElement) target.getEnclosingElement();
    called.add(target);
    need(target);
    close();
    if (construct && hasReceiver() && fields.stream().anyMatch(f -> !Source.isStatic(f))) {
      ElementFilter.constructorsIn(home.getEnclosedElements()).stream()
          .filter(c -> c.getParameters().isEmpty() && source.written(source.tree(c))).forEach(this::need);
      close();
    }
    checkReceiver();
  }

  boolean hasReceiver() {
    return !Source.isStatic(target) && target.getKind() == ElementKind.METHOD;
  }

  /** Returns the static fields, and those of the method's object, that may hold different values when it is called. */
  List<Element> state() {
    return fields.stream().filter(this::varies)
        .filter(f -> Source.isStatic(f) || hasReceiver() && source.inherits(home, f.getEnclosingElement())).toList();
  }

  boolean varies(Element field) {
    if (!fields.contains(field)) {
      return false;
    }
    boolean byConstructor = !Source.isStatic(field) && source.initialiser(field) == null
        && ElementFilter.constructorsIn(field.getEnclosingElement().getEnclosedElements()).stream()
            .anyMatch(c -> !c.getParameters().isEmpty() || !members.containsKey(source.tree(c)));
    return byConstructor || source.writes.varies(field);
  }

  boolean isWhole(Element type) {
    return classes.get(type) == Use.WHOLE;
  }

  private void checkReceiver() {
    if (Source.isStatic(target)) {
      return;
    }
    Element outer = home.getEnclosingElement();
    if (outer instanceof TypeElement && !Source.isStatic(home) && classes.get(outer) != Use.STATICS) {
      throw new Refusal(Refusal.RECEIVER, "it needs an enclosing " + outer.getSimpleName());
    }
    boolean callsAbstract = called.stream().anyMatch(m -> m.getEnclosingElement() == home && Source.isAbstract(m));
    boolean isEnum = home.getKind() == ElementKind.ENUM;
    if (isWhole(home) && isEnum || Source.isAbstract(home) && (isWhole(home) || callsAbstract)) {
      throw new Refusal(Refusal.RECEIVER, home.getSimpleName() + (isEnum ? " is an enum" : " is abstract"));
    }
  }

  private void close() {
    while (!pending.isEmpty()) {
      while (!pending.isEmpty()) {
        TreePath next = pending.remove();
        new References(called.contains(source.element(next)), next.getLeaf()).scan(next, null);
      }
      for (TypeElement type : List.copyOf(classes.keySet())) {
        for (TreePath member : Source.children(source.members.get(type))) {
          Tree tree = member.getLeaf();
          if (tree instanceof BlockTree && !members.containsKey(tree) && initialises(type, member)) {
            keep(member);
          }
        }
      }
    }
  }

  /** Tells whether an initialiser may set a field that is needed: it names one, or calls a method of the file. */
  private boolean initialises(TypeElement type, TreePath block) {
    boolean statics = ((BlockTree) block.getLeaf()).isStatic();
    if (!statics && isWhole(type)) {
      return true;
    }
    if (fields.stream().noneMatch(f -> f.getEnclosingElement() == type && Source.isStatic(f) == statics)) {
      return false;
    }
    boolean[] found = {false};
    new TreePathScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
          Element e = source.element(new TreePath(getCurrentPath(), tree));
          found[0] |= fields.contains(e) || e instanceof ExecutableElement && source.declares(e);
        }
        return super.scan(tree, unused);
      }
    }.scan(block, null);
    return found[0];
  }

  private void keep(TreePath member) {
    if (members.putIfAbsent(member.getLeaf(), member) == null) {
      pending.add(member);
    }
  }

  private void need(Element member) {
    TypeElement owner = (TypeElement) member.getEnclosingElement();
    TreePath path = source.members.get(member);
    boolean implicit = path == null || member.getKind() == ElementKind.ENUM_CONSTANT
        || owner.getKind() == ElementKind.RECORD && !Source.isStatic(member);
    boolean constructs = member.getKind() == ElementKind.CONSTRUCTOR;
    use(owner, implicit || constructs ? Use.WHOLE : Source.isStatic(member) ? Use.STATICS : Use.RECEIVER);
    if (member.getModifiers().contains(Modifier.NATIVE)) {
      throw new Refusal(Refusal.SURROUNDINGS, "native method " + member.getSimpleName());
    }
    if (Source.constant(member) != null) {
      members.put(path.getLeaf(), path); // its value is written out, so it needs nothing
    } else if (path != null) {
      keep(path);
      if (member.getKind() == ElementKind.FIELD) {
        fields.add(member);
      }
    }
  }

  private void use(TypeElement type, Use use) {
    Use before = classes.get(type);
    if (before != null && before.compareTo(use) >= 0) {
      return;
    }
    classes.put(type, use);
    if (type.getEnclosingElement() instanceof TypeElement outer) {
      use(outer, Use.STATICS);
    }
    TreePath path = source.members.get(type);
    ClassTree tree = (ClassTree) path.getLeaf();
    List<Tree> header = new ArrayList<>(use == Use.STATICS ? List.of() : tree.getTypeParameters());
    if (use == Use.WHOLE) {
      header.addAll(supertypes(tree));
      boolean plain = type.getKind() == ElementKind.CLASS && tree.getExtendsClause() == null;
      for (Element member : type.getEnclosedElements()) {
        boolean needed = switch (member.getKind()) {
          case ENUM_CONSTANT -> true;
          case FIELD -> !Source.isStatic(member);
          case CONSTRUCTOR -> !plain;
          case METHOD -> Source.isAbstract(member) || overrides((ExecutableElement) member, type.asType());
          default -> false;
        };
        if (needed) {
          need(member);
        }
      }
    }
    header.forEach(part -> pending.add(new TreePath(path, part)));
  }

  static List<Tree> supertypes(ClassTree tree) {
    return Stream.<Tree>concat(Stream.ofNullable(tree.getExtendsClause()), tree.getImplementsClause().stream())
        .toList();
  }

  private boolean overrides(ExecutableElement method, TypeMirror below) {
    TypeElement owner = (TypeElement) method.getEnclosingElement();
    return source.types.directSupertypes(below).stream().filter(above -> above.getKind() == TypeKind.DECLARED)
        .anyMatch(above -> overrides(method, above)
            || ElementFilter.methodsIn(source.types.asElement(above).getEnclosedElements()).stream()
                .anyMatch(other -> source.elements.overrides(method, other, owner)));
  }

  /** Tells whether something is declared in this file, be it inside code. */
  boolean isOwn(Element element) {
    return element != null && (source.declares(element) || isOwn(element.getEnclosingElement()));
  }

  private static boolean isMember(Element element) {
    return element instanceof ExecutableElement || element.getKind().isField();
  }

  /** Follows the names in one member. */
  private final class References extends TreePathScanner<Void, Void> {
    private final boolean counts;
    private final boolean setsTime;

    References(boolean counts, Tree member) {
      this.counts = counts;
      setsTime = source.written(member) && SETS_TIME.matcher(source.text(member)).find();
    }

    @Override
    public Void visitInstanceOf(InstanceOfTree tree, Void unused) {
      cast(tree.getType());
      return super.visitInstanceOf(tree, unused);
    }

    @Override
    public Void visitTypeCast(TypeCastTree tree, Void unused) {
      cast(tree.getType());
      return super.visitTypeCast(tree, unused);
    }

    private void cast(Tree tree) {
      TypeMirror type = source.trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
      if (type != null && type.getKind() != TypeKind.ERROR) {
        casts.add(Source.name(source.types.erasure(type)));
      }
    }

    @Override
    public Void visitAnnotation(AnnotationTree tree, Void unused) {
      return null; // they are cut away
    }

    @Override
    public Void visitLiteral(LiteralTree tree, Void unused) {
      constants.add(tree.getValue());
      return null;
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void unused) {
      TreePath parent = getCurrentPath().getParentPath();
      if (parent.getLeaf().getKind() != tree.getKind()) {
        constants.add(source.fold(parent, tree));
      }
      return super.visitBinary(tree, unused);
    }

    @Override
    public Void visitThrow(ThrowTree tree, Void unused) {
      signals = true;
      return super.visitThrow(tree, unused);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
      Element element = resolve(tree);
      if (tree.getName().contentEquals("this") || tree.getName().contentEquals("super")) {
        if (element.getKind() != ElementKind.CONSTRUCTOR) {
          self(element);
          return null;
        }
      } else if (isMember(element) && !Source.isStatic(element)) {
        inherited(element);
      }
      refer(element);
      return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
      Element element = source.element(getCurrentPath());
      if (element != null && element.getKind() == ElementKind.PACKAGE) {
        return null;
      }
      if (!(element instanceof TypeElement)) {
        super.visitMemberSelect(tree, unused); // first, so that a refusal names the first thing that is unknown
      }
      if (tree.getIdentifier().contentEquals("this") || tree.getIdentifier().contentEquals("super")) {
        self(resolve(tree));
      } else if (tree.getIdentifier().contentEquals("class")) {
        cast(tree.getExpression());
      } else {
        refer(resolve(tree));
      }
      return null;
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
      super.visitMemberReference(tree, unused);
      refer(resolve(tree));
      return null;
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
      super.visitNewClass(tree, unused);
      refer(resolve(tree.getIdentifier()));
      return null;
    }

    private Element resolve(Tree shown) {
      Element element = source.element(getCurrentPath());
      if (element == null || element.asType().getKind() == TypeKind.ERROR) {
        throw new Refusal(Refusal.FOREIGN, element != null && element.getKind().isField() ? element.asType() : shown);
      }
      return element;
    }

    /** Notes a use of this or super. An object that gets out may be asked for any of its methods. */
    private void self(Element self) {
      TreePath parent = getCurrentPath().getParentPath();
      Element selected = parent.getLeaf() instanceof MemberSelectTree ? source.element(parent) : null;
      if (self.getEnclosingElement() instanceof TypeElement type && source.declares(type)
          && (selected == null || selected.getEnclosingElement() != type)) {
        whole(type);
      }
    }

    /** Notes that an instance member is named alone, which for an inherited one needs the supertypes. */
    private void inherited(Element member) {
      for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
        if (path.getLeaf() instanceof ClassTree && source.element(path) instanceof TypeElement type
            && source.inherits(type, member.getEnclosingElement())) {
          if (type != member.getEnclosingElement() && source.declares(type)) {
            whole(type);
          }
          return;
        }
      }
    }

    private void whole(TypeElement type) {
      if (strict) {
        throw new Refusal(Refusal.FOREIGN, type.getSimpleName());
      }
      use(type, Use.WHOLE);
    }

    private void refer(Element element) {
      constants.add(Source.constant(element));
      if (element.getKind() == ElementKind.ENUM) {
        Shapes.names(element).forEach(constants::add);
      }
      readsArguments |= element.getKind() == ElementKind.PARAMETER && element.getEnclosingElement() == target;
      if (element instanceof TypeElement type && source.declares(type)) {
        Tree parent = getCurrentPath().getParentPath().getLeaf();
        if (!(parent instanceof MemberSelectTree select) || select.getIdentifier().contentEquals("class")) {
          whole(type);
        }
        use(type, Use.STATICS);
      } else if (element.getEnclosingElement() instanceof TypeElement owner && source.declares(owner)) {
        if (isMember(element)) {
          member(element);
        }
      } else if (!isOwn(element) && (element instanceof TypeElement || isMember(element))) {
        library(element);
      }
    }

    private void library(Element element) {
      Library.check(source, element, strict, setsTime);
      boolean foreign = Library.isForeign(source, element);
      signals |= foreign || Library.exits(element) || SIGNALS.matcher(element.getSimpleName()).matches();
      open |= foreign && element.getKind().isField() && Source.isStatic(element) && !Source.isFinal(element);
      if (foreign || Library.readsLocale(element)) {
        defaults.add(Stock.LOCALE);
      }
      if (foreign || Library.readsZone(element)) {
        defaults.add(Stock.ZONE);
      }
      if (Library.knowsArrays(element)) {
        casts.addAll(List.of("int[]", "char[]", "java.lang.String[]", "java.lang.Object[]"));
      }
    }

    private void member(Element member) {
      if (strict && member != target) {
        throw new Refusal("needs other members of its class", member.getSimpleName());
      }
      need(member);
      TreePath path = source.members.get(member);
      if (counts && path != null && path.getLeaf() instanceof MethodTree && called.add(member)) {
        pending.add(path); // it may have been read before it was known to count
      }
    }
  }
}
