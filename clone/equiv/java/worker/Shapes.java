package bddup;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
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
  /** Results that can be shown, although no inputs are made of them. */
  private static final Set<String> SHOWN = Set.of("Entry", "Optional", "OptionalDouble", "OptionalInt", "OptionalLong",
      "UUID");

  private final Source source;
  private int objects;

  Shapes(Source source) {
    this.source = source;
  }

  /** Returns the kind of a numeric type or its box, or null. */
  static Kind number(TypeMirror type) {
    Kind kind = type.getKind().isPrimitive() ? Kind.valueOf(type.getKind().name())
        : type instanceof DeclaredType declared ? Stock.BOXES.get(declared.asElement().toString()) : null;
    return kind == Kind.BOOLEAN ? null : kind;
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
    return source.declares(type) || SHOWN.contains(type.getSimpleName().toString())
        || Stock.shape(type.toString()) != null || type.toString().matches("java\\.time\\.\\w+")
        || source.inherits(type, source.elements.getTypeElement("java.lang.Throwable"));
  }

  private Shape of(TypeMirror type, int depth) {
    if (type.getKind().isPrimitive()) {
      return Shape.of(Kind.valueOf(type.getKind().name()), type.getKind().name().toLowerCase(Locale.ROOT));
    } else if (type instanceof ArrayType array) {
      return Shape.of(Kind.ARRAY, erased(array.getComponentType()), of(array.getComponentType(), depth));
    } else if (type instanceof WildcardType wild) {
      TypeMirror bound = wild.getExtendsBound() != null ? wild.getExtendsBound() : wild.getSuperBound();
      return bound == null ? Shape.OBJECT : of(bound, depth);
    } else if (type instanceof TypeVariable) {
      return of(source.types.erasure(type), depth);
    } else if (type.getKind() != TypeKind.DECLARED) {
      throw new Refusal(Refusal.PARAMETER, Source.name(type));
    }
    return declared((DeclaredType) type, erased(type), depth);
  }

  private Shape declared(DeclaredType type, String name, int depth) {
    if (name.equals("java.lang.Class")
        && type.getTypeArguments().stream().map(this::erased).anyMatch(Stock.ENUM::equals)) {
      return Stock.shape(Stock.ENUM_CLASS);
    } else if (Values.implementation(name) != null && !type.getTypeArguments().isEmpty()) {
      return Stock.container(name, type.getTypeArguments().stream().map(argument -> of(argument, depth)).toList());
    }
    return Stock.shape(name) != null ? Stock.shape(name)
        : type.asElement().getKind() == ElementKind.ENUM ? enumeration(type, name) : object(type, name, depth);
  }

  private String erased(TypeMirror type) {
    TypeMirror erasure = source.types.erasure(type);
    if (erasure instanceof DeclaredType declared) {
      return source.elements.getBinaryName((TypeElement) declared.asElement()).toString();
    }
    return erasure instanceof ArrayType array ? erased(array.getComponentType()) + "[]" : Source.name(erasure);
  }

  /** Returns those of an enum's constants. */
  static List<String> names(Element type) {
    return type.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT).map(Element::toString).toList();
  }

  private static Shape enumeration(DeclaredType type, String name) {
    List<String> constants = names(type.asElement());
    return constants.isEmpty() ? Shape.NULL : new Shape(Kind.ENUM, name, List.of(), constants);
  }

  private Shape object(DeclaredType type, String name, int depth) {
    TypeElement element = (TypeElement) type.asElement();
    boolean inner = element.getNestingKind().isNested() && !Source.isStatic(element);
    if (Source.isAbstract(element) || inner || ++objects > MOST_OBJECTS) {
      throw new Refusal(Refusal.PARAMETER, Source.name(type));
    }
    if (depth == DEPTH && source.declares(element)) {
      return Shape.NULL;
    }
    Map<String, Shape> fields = new TreeMap<>();
    for (TypeElement level = element; !level.toString().matches("java.lang.(Object|Record)");
        level = (TypeElement) source.types.asElement(level.getSuperclass())) {
      if (!source.declares(level)) {
        throw new Refusal(Refusal.PARAMETER, Source.name(type));
      }
      for (Element field : ElementFilter.fieldsIn(level.getEnclosedElements())) {
        if (!Source.isStatic(field) && Source.constant(field) == null) {
          fields.putIfAbsent(field.toString(), of(source.types.asMemberOf(type, field), depth + 1));
        }
      }
    }
    return new Shape(Kind.OBJECT, name, List.copyOf(fields.values()), List.copyOf(fields.keySet()));
  }
}
