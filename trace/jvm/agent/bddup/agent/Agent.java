package bddup.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * Traces a Cucumber-JVM suite for bddup. It rewrites Cucumber's runner and the project's own
 * classes as they load, and does nothing unless BDDUP_STREAM is set. A class that it cannot
 * rewrite runs as it is.
 */
public final class Agent implements ClassFileTransformer {
    private Agent() {}

    /** Starts the agent. */
    public static void premain(String arguments, Instrumentation instrumentation) {
        if (Stream.DIRECTORY != null) {
            // A transformer that can retransform runs after JaCoCo's, which must see the plain class.
            instrumentation.addTransformer(new Agent(), true);
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (loader == null || name == null || name.startsWith("bddup/agent/")) {
            return null;
        }
        boolean runner = RunnerRewriter.wants(name);
        if (!runner && !Roles.mayBeOwn(name, domain)) {
            return null;
        }
        try {
            Roles.Role role = runner ? Roles.Role.LIBRARY : Roles.define(name, domain, bytes);
            if (!runner && role == Roles.Role.LIBRARY) {
                return null;
            }
            if (Class.forName(Hooks.class.getName(), false, loader) != Hooks.class) {
                throw new ClassNotFoundException(Hooks.class.getName());
            }
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, 0);
            if (runner) {
                RunnerRewriter.rewrite(node);
            } else if (role == Roles.Role.GLUE) {
                GlueRewriter.rewrite(node, loader);
            } else {
                ProductionRewriter.rewrite(node, loader);
            }
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            return writer.toByteArray();
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            String cause = e instanceof ClassNotFoundException ? "its class loader cannot see the agent" : e.toString();
            if (runner) {
                Stream.problem("bddup cannot attach to this Cucumber: " + cause + "; run the tests in a forked JVM with the system class loader");
            } else {
                Stream.blind(name.replace('/', '.'), cause);
            }
            return null;
        }
    }
}
