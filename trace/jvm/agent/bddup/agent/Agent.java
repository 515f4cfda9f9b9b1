package bddup.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.*;

/**
 * Traces a Cucumber-JVM suite for bddup. It rewrites Cucumber's runner and the project's own
 * classes as they load, and does nothing unless BDDUP_STREAM is set. A class that it cannot
 * rewrite runs as it is.
 */
public final class Agent implements ClassFileTransformer {
    private static boolean started;

    private Agent() {}

    /** Starts the agent. */
    public static void premain(String arguments, Instrumentation instrumentation) {
        // A team's own -javaagent comes on top of the one that bddup adds.
        if (Stream.DIRECTORY != null && !started) {
            started = true;
            // A transformer that can retransform runs after JaCoCo's, which must see the plain class.
            instrumentation.addTransformer(new Agent(), true);
            addForReplays(instrumentation);
            if (Mutants.BUILT_IN) {
                // This one runs before JaCoCo's, since pitest's filters know code as the compiler wrote it.
                instrumentation.addTransformer(new MutantRewriter(), false);
                installByteBuddy(instrumentation);
                return;
            }
            instrumentation.addTransformer(new RequestRewriter(), true);
            Closures.watch(instrumentation);
            Unseen.watch(instrumentation);
        }
    }

    /** Mockito and MockK would attach it themselves, through /tmp, where a confined JVM cannot write. */
    private static void installByteBuddy(Instrumentation instrumentation) {
        try {
            Class.forName("net.bytebuddy.agent.Installer", true, ClassLoader.getSystemClassLoader())
                .getMethod("premain", String.class, Instrumentation.class).invoke(null, null, instrumentation);
        } catch (ReflectiveOperationException | LinkageError e) {
            return; // the suite has none
        }
    }

    private static void addForReplays(Instrumentation instrumentation) {
        String tasks = Stream.setting("BDDUP_TASKS");
        if (tasks != null && System.getProperty("classworlds.conf") != null) {
            instrumentation.addTransformer(new MavenPlugins(tasks), true);
        } else if (Replay.WANTED) {
            instrumentation.addTransformer(new ReplayRewriter(), true);
        }
    }

    /** The folder or jar that a class comes from, or null. */
    static URL location(ProtectionDomain domain) {
        return domain == null || domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        if (loader == null || name == null || name.startsWith("bddup/")) {
            return null;
        }
        if (GradleRewriter.wants(name)) {
            return rewrite(bytes, GradleRewriter::rewrite);
        }
        boolean runner = RunnerRewriter.wants(name);
        URL location = location(domain);
        if (!runner && (Mutants.BUILT_IN || !Roles.mayBeOwn(name, location))) {
            return null;
        }
        try {
            Roles.Role role = runner ? Roles.Role.LIBRARY : Roles.define(name, location, bytes);
            if (!runner && role == Roles.Role.LIBRARY) {
                return null;
            }
            if (Class.forName(Hooks.class.getName(), false, loader) != Hooks.class) {
                throw new ClassNotFoundException(Hooks.class.getName());
            }
            return runner ? rewrite(bytes, RunnerRewriter::rewrite) : probe(name, role, loader, bytes);
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            String cause = e instanceof ClassNotFoundException ? "its class loader cannot see the agent" : e.toString();
            if (runner) {
                Stream.problem("cannot attach to Cucumber: " + cause
                    + "; run the tests in a JVM of their own (with Maven, a forkCount of 1 or more)");
            } else {
                Stream.UNPROBED.add(name.replace('/', '.'));
                warn(name, cause, "may have used");
            }
            return null;
        }
    }

    private static byte[] probe(String name, Roles.Role role, ClassLoader loader, byte[] bytes) {
        Usage.loaded(name);
        try {
            return rewrite(bytes, node -> {
                if (role == Roles.Role.GLUE) {
                    probeGlue(UnitTests.disable(node), loader, UnitTests.isOne(bytes));
                } else {
                    eachMethod(node, method -> new ProductionRewriter(node, method, loader).rewrite());
                }
                node.methods.forEach(method -> Unseen.watchSettings(node, method, loader));
            });
        } catch (RuntimeException e) { // the class tells only that it is used, which takes a few bytes a method
            byte[] marked = rewrite(bytes, node -> eachMethod(node, method -> method.instructions.insert(Bytecode.list(
                new LdcInsnNode(name.replace('/', '.')), Bytecode.hook("unprobed", "(Ljava/lang/String;)V")))));
            warn(name, e.toString(), "used");
            return marked;
        }
    }

    private static void probeGlue(ClassNode owner, ClassLoader loader, boolean isUnitTest) {
        eachMethod(owner, method -> {
            GlueRewriter.rewrite(owner, method, loader);
            if (!isUnitTest || !UnitTests.mark(owner, method)) {
                method.instructions.insert(Bytecode.ran(owner, method));
            }
        });
    }

    private static void eachMethod(ClassNode owner, Consumer<MethodNode> rewriter) {
        for (MethodNode method : owner.methods) {
            if (method.name.equals("<clinit>")) {
                method.instructions.insert(Bytecode.ran(owner, method));
                Bytecode.mute(owner, method);
            } else if (!Bytecode.isUntouchable(method)) {
                rewriter.accept(method);
            }
        }
    }

    static byte[] rewrite(byte[] bytes, Consumer<ClassNode> rewriter) {
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, 0);
        rewriter.accept(node);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        return writer.toByteArray();
    }

    private static void warn(String name, String cause, String used) {
        Stream.emit("ev", "warning", "text",
            name.replace('/', '.') + " runs without probes (" + cause + "), so no scenario that " + used + " it gates");
    }
}
