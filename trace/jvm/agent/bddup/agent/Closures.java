package bddup.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Notices code that can read what a lambda or an inner object has captured, and so all of the steps' fields. Whether
 * it then uses reflection, Unsafe or a handle, it must first get the field from one of two methods of the JDK.
 */
public final class Closures implements ClassFileTransformer, Consumer<Class<?>>, Opcodes {
    private static final String FIELD = "java/lang/reflect/Field";
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
    private static final String CLASS = "java/lang/Class";
    private static final String STRING = "java/lang/String";
    private static final String BY_NAME = "resolveOrFail(BL" + CLASS + ";L" + STRING + ";L" + CLASS + ";)";

    /** The names of the classes whose captured values other code can read. */
    private static final Set<String> OPENED = ConcurrentHashMap.newKeySet();
    private static final Set<String> WATCHED = ConcurrentHashMap.newKeySet();
    private static final ThreadLocal<Boolean> IN_AGENT = new ThreadLocal<>();

    static void watch(Instrumentation instrumentation) {
        instrumentation.addTransformer(new Closures(), true);
        try {
            instrumentation.retransformClasses(Field.class, MethodHandles.Lookup.class);
        } catch (UnmodifiableClassException | UnsupportedOperationException e) {
            WATCHED.clear(); // so every closure counts as opened
        }
    }

    /** Whether other code may have read the captured values of objects of these classes. */
    static boolean areOpened(Collection<Class<?>> types) {
        return types.stream().flatMap(type -> Classes.lineage(type).stream())
            .anyMatch(type -> WATCHED.size() < 2 || OPENED.contains(type.getName()));
    }

    /** Lets the agent itself look at fields. */
    static <T> T unwatched(Supplier<T> look) {
        IN_AGENT.set(true);
        try {
            return look.get();
        } finally {
            IN_AGENT.set(false);
        }
    }

    @Override
    public void accept(Class<?> type) {
        if (!Boolean.TRUE.equals(IN_AGENT.get())) {
            OPENED.add(type.getName());
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        if (!FIELD.equals(name) && !LOOKUP.equals(name)) {
            return null;
        }
        // The writer copies the other methods unread, which spares each JVM's start.
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(new ClassVisitor(ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String method, String types, String generic, String[] thrown) {
                MethodVisitor out = super.visitMethod(access, method, types, generic, thrown);
                InsnList report = reportFor(method + types);
                if (report == null) {
                    return out;
                }
                WATCHED.add(name);
                return new MethodVisitor(ASM9, out) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        report.accept(out);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }

    private static InsnList reportFor(String signature) {
        if (signature.equals("copy()L" + FIELD + ";")) {
            return report(own("clazz", CLASS), own("name", STRING));
        }
        return signature.startsWith(BY_NAME) ? report(local(2), local(3)) : null;
    }

    private static InsnList local(int index) {
        return Bytecode.list(new VarInsnNode(ALOAD, index));
    }

    private static InsnList own(String field, String type) {
        return Bytecode.list(new VarInsnNode(ALOAD, 0), new FieldInsnNode(GETFIELD, FIELD, field, "L" + type + ";"));
    }

    /** A captured value has a $ in its name. */
    private static InsnList report(InsnList type, InsnList field) {
        LabelNode end = new LabelNode();
        field.add(Bytecode.list(Bytecode.push('$'), new MethodInsnNode(INVOKEVIRTUAL, STRING, "indexOf", "(I)I"),
            new JumpInsnNode(IFLT, end)));
        field.add(Bytecode.newByName(Closures.class));
        field.add(type);
        field.add(Bytecode.list(
            new MethodInsnNode(INVOKEINTERFACE, "java/util/function/Consumer", "accept", "(" + Bytecode.OBJECT + ")V"),
            end, new FrameNode(F_SAME, 0, null, 0, null), Bytecode.op(NOP)));
        return field;
    }
}
