package bddup;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/** Turns the compiler's types into shapes. */
final class Shapes {
  /** How deep objects nest. Below that a field is null. */
  private static final int DEPTH = 4;
  private static final int MOST_OBJECTS = 400;
  private static final Map<String, Shape.Kind> BOXES = Map.of(
      "java.lang.Boolean", Shape.Kind.BOOLEAN, "java.lang.Byte", Shape.Kind.BYTE, "java.lang.Short", Shape.Kind.SHORT,
      "java.lang.Character", Shape.Kind.CHAR, "java.lang.Integer", Shape.Kind.INT, "java.lang.Long", Shape.Kind.LONG,
      "java.lang.Float", Shape.Kind.FLOAT, "java.lang.Double", Shape.Kind.DOUBLE);
  /** Results that can be shown, although no inputs are made of them. */
  private static final Set<String> SHOWN = Set.of(
      "BigDecimal", "BitSet", "Entry", "Locale", "Number", "Optional", "OptionalDouble", "OptionalInt", "OptionalLong", "Pattern", "UUID");

  private final Source source;
  private int objects;

  Shapes(Source source) {
    this.source = source;
  }

  /** Returns the kind of a numeric type or its box, or null. */
  static Shape.Kind number(TypeMirror type) {
    Shape.Kind kind = type.getKind().isPrimitive() ? Shape.Kind.valueOf(type.getKind().name())
        : type instanceof DeclaredType declared ? BOXES.get(declared.asElement().toString()) : null;
    return kind == Shape.Kind.BOOLEAN ? null : kind;
  }

  Shape input(TypeMirror type) {
    objects = 0;
    return of(type, 0);
  }

  /** Returns the family of a result's type. */
  String result(TypeMirror type) {
    if (type.getKind() == TypeKind.VOID) {
      return "void";
    }
    try {
      return input(type).family();
    } catch (Refusal refusal) {
      if (type instanceof ArrayType array) {
        return result(array.getComponentType()) + "[]";
      }
      if (type instanceof DeclaredType declared && showable((TypeElement) declared.asElement())) {
        List<String> parts = declared.getTypeArguments().stream().map(this::result).toList();
        return declared.asElement().getSimpleName() + (parts.isEmpty() ? "" : "<" + String.join(",", parts) + ">");
      }
      throw new Refusal(Refusal.RESULT, Source.name(type));
    }
  }

  private boolean showable(TypeElement type) {
    return source.members.containsKey(type) || SHOWN.contains(type.getSimpleName().toString()) || Shape.container(type.toString()) != null
        || source.inherits(type, source.elements.getTypeElement("java.lang.Throwable"));
  }

  private Shape of(TypeMirror type, int depth) {
    if (type.getKind().isPrimitive()) {
      return new Shape(Shape.Kind.valueOf(type.getKind().name()), type.getKind().name().toLowerCase(Locale.ROOT), List.of(), List.of());
    } else if (type instanceof ArrayType array) {
      return new Shape(Shape.Kind.ARRAY, erased(array.getComponentType()), List.of(of(array.getComponentType(), depth)), List.of());
    } else if (type instanceof WildcardType wild) {
      TypeMirror bound = wild.getExtendsBound() != null ? wild.getExtendsBound() : wild.getSuperBound();
      return bound == null ? Shape.OBJECT : of(bound, depth);
    } else if (type instanceof TypeVariable) {
      return of(source.types.erasure(type), depth);
    } else if (type.getKind() != TypeKind.DECLARED) {
      throw new Refusal(Refusal.PARAMETER, Source.name(type));
    }
    DeclaredType declared = (DeclaredType) type;
    TypeElement element = (TypeElement) declared.asElement();
    String name = source.elements.getBinaryName(element).toString();
    Shape.Kind kind = switch (name) {
      case "java.lang.Object" -> Shape.Kind.ANY;
      case "java.lang.Comparable" -> Shape.Kind.INT;
      case "java.lang.String", "java.lang.CharSequence" -> Shape.Kind.STRING;
      case "java.lang.StringBuilder", "java.lang.StringBuffer" -> Shape.Kind.BUILDER;
      case "java.math.BigInteger" -> Shape.Kind.BIG;
      default -> BOXES.containsKey(name) ? BOXES.get(name) : Shape.container(name);
    };
    if (kind == null) {
      return element.getKind() == ElementKind.ENUM ? enumeration(element, name) : object(declared, name, depth);
    }
    List<Shape> parts = new ArrayList<>(kind == Shape.Kind.STRING || kind == Shape.Kind.BUILDER ? List.of(Shape.CHAR) : List.of());
    if (Shape.container(name) != null) {
      for (int i = 0; i < element.getTypeParameters().size(); i++) {
        parts.add(declared.getTypeArguments().isEmpty() ? Shape.OBJECT : of(declared.getTypeArguments().get(i), depth));
      }
    }
    return new Shape(kind, name, kind == Shape.Kind.MAP ? List.of(Shape.tuple(parts)) : parts, List.of());
  }

  private String erased(TypeMirror type) {
    TypeMirror erasure = source.types.erasure(type);
    return erasure instanceof ArrayType array ? erased(array.getComponentType()) + "[]"
        : erasure instanceof DeclaredType declared ? source.elements.getBinaryName((TypeElement) declared.asElement()).toString() : Source.name(erasure);
  }

  private static Shape enumeration(TypeElement type, String name) {
    List<String> constants = type.getEnclosedElements().stream().filter(e -> e.getKind() == ElementKind.ENUM_CONSTANT).map(Element::toString).toList();
    return constants.isEmpty() ? Shape.NULL : new Shape(Shape.Kind.ENUM, name, List.of(), constants);
  }

  private Shape object(DeclaredType type, String name, int depth) {
    TypeElement element = (TypeElement) type.asElement();
    if (element.getModifiers().contains(Modifier.ABSTRACT) || element.getNestingKind().isNested() && !Source.isStatic(element) || ++objects > MOST_OBJECTS) {
      throw new Refusal(Refusal.PARAMETER, Source.name(type));
    }
    if (depth == DEPTH && source.members.containsKey(element)) {
      return Shape.NULL;
    }
    Map<String, Shape> fields = new TreeMap<>();
    for (TypeElement level = element; !level.toString().matches("java.lang.(Object|Record)"); level = (TypeElement) source.types.asElement(level.getSuperclass())) {
      if (!source.members.containsKey(level)) {
        throw new Refusal(Refusal.PARAMETER, Source.name(type));
      }
      for (Element field : ElementFilter.fieldsIn(level.getEnclosedElements())) {
        if (!Source.isStatic(field) && Source.constant(field) == null) {
          fields.putIfAbsent(field.toString(), of(source.types.asMemberOf(type, field), depth + 1));
        }
      }
    }
    return new Shape(Shape.Kind.OBJECT, name, List.copyOf(fields.values()), List.copyOf(fields.keySet()));
  }
}
