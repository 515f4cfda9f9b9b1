package bddup.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Notices that the project's code may run, or scenarios may share state, where the agent has no probes: in another
 * program, a database, a container of singletons or a library's settings. An edit of code then reruns all scenarios.
 */
public final class Unseen implements ClassFileTransformer, Runnable, Opcodes {
    private static final List<String> CONTAINERS = Arrays.asList(
        "org/springframework/beans/factory/support/DefaultSingletonBeanRegistry",
        "com/google/inject/internal/InjectorImpl", "io/micronaut/context/DefaultBeanContext",
        "io/quarkus/arc/Arc", "org/jboss/weld/Container", "org/apache/webbeans/config/WebBeansContext");
    /** The methods that start a program or open a connection, by class. */
    private static final Map<String, String> WAYS_OUT = new HashMap<>();
    private static final Pattern SETTINGS = Pattern.compile("java/lang/System.(set|clear)Propert"
        + "|java/util/(Locale|TimeZone).setDefault|org/joda/time/DateTime(Utils|Zone).set");

    private static volatile boolean happened;

    static {
        WAYS_OUT.put("java/lang/ProcessImpl", "start");
        WAYS_OUT.put("java/net/Socket", "connect");
        WAYS_OUT.put("sun/nio/ch/SocketChannelImpl", "connect|blockingConnect");
        WAYS_OUT.put("sun/nio/ch/AsynchronousSocketChannelImpl", "connect");
        WAYS_OUT.put("io/netty/bootstrap/Bootstrap", "connect");
    }

    static void watch(Instrumentation instrumentation) {
        instrumentation.addTransformer(new Unseen(), true);
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            try {
                if (WAYS_OUT.containsKey(Classes.name(type))) {
                    instrumentation.retransformClasses(type);
                }
            } catch (UnmodifiableClassException | UnsupportedOperationException e) {
                happened = true;
            }
        }
    }

    static boolean happened() {
        return happened;
    }

    static void noteIf(boolean condition) {
        if (condition) {
            happened = true;
        }
    }

    /** Makes a method of the project tell when it changes a library's settings. */
    static void watchSettings(ClassNode owner, MethodNode method, ClassLoader loader) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            String holder = node.getOpcode() == PUTSTATIC ? ((FieldInsnNode) node).owner : owner.name;
            if (!holder.equals(owner.name) && Roles.of(holder, loader) == Roles.Role.LIBRARY
                || node.getOpcode() == INVOKESTATIC && SETTINGS.matcher(Bytecode.operand(node)).lookingAt()) {
                method.instructions.insertBefore(node, Bytecode.hook("unseen", "()V"));
            }
        }
    }

    /** Hears of a way out. Mockito starts a program only to attach its agent. */
    @Override
    public void run() {
        noteIf(!happened && Usage.isSuiteAtWork() && Arrays.stream(new Throwable().getStackTrace())
            .noneMatch(frame -> frame.getClassName().startsWith("net.bytebuddy.agent.")));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        if (name == null) {
            return null;
        }
        try {
            noteIf(CONTAINERS.contains(name) || name.contains("Connection")
                && Arrays.asList(new ClassReader(bytes).getInterfaces()).contains("java/sql/Connection"));
            String methods = WAYS_OUT.get(name);
            return methods == null ? null : Agent.rewrite(bytes, node -> node.methods.stream()
                .filter(method -> method.name.matches(methods) && !Bytecode.isUntouchable(method))
                .forEach(method -> method.instructions.insert(report())));
        } catch (IllegalArgumentException e) { // the class file is newer than ASM
            happened = true;
            return null;
        }
    }

    private static InsnList report() {
        InsnList code = Bytecode.newByName(Unseen.class);
        code.add(new MethodInsnNode(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V"));
        return code;
    }
}
