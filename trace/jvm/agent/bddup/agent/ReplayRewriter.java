package bddup.agent;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes the test frameworks tell Replay what the build tool has asked them to run. */
final class ReplayRewriter implements ClassFileTransformer {
    private static final String PLATFORM = "org/junit/platform/launcher/";

    /** Class, the start of a method's name and descriptor, and its hook. */
    private static final String[][] POINTS = {
        {PLATFORM + "core/LauncherDiscoveryRequestBuilder", "build(", "buildRequest"},
        {PLATFORM + "core/DefaultLauncher", "execute(L" + PLATFORM + "Launcher", "enterPlatform"},
        {"org/junit/runners/ParentRunner", "run(", "enterJUnit"},
        {"org/testng/TestNG", "runSuites(", "enterTestNg"},
    };

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        if (name == null || loader != null && loader != Agent.class.getClassLoader()) {
            return null;
        }
        if (loader != null && !name.startsWith("bddup/") && Roles.mayBeOwn(name, Agent.location(domain))) {
            Replay.noteProperties();
            return null;
        }
        Preloader.note(name, loader);
        for (String[] point : POINTS) {
            if (loader != null && point[0].equals(name)) {
                return Agent.rewrite(bytes, node -> hook(node, point[1], point[2]));
            }
        }
        return null;
    }

    private static void hook(ClassNode owner, String wanted, String hook) {
        for (MethodNode method : owner.methods) {
            if ((method.name + method.desc).startsWith(wanted) && !Bytecode.isUntouchable(method)) {
                InsnList code = Bytecode.arguments(method);
                LabelNode start = new LabelNode();
                code.add(Bytecode.list(Bytecode.hook(Replay.class, hook, "([Ljava/lang/Object;)V"), start));
                method.instructions.insert(code);
                if (hook.startsWith("enter")) {
                    Bytecode.always(owner, method, start, Bytecode.hook(Replay.class, "leave", "()V"));
                }
            }
        }
    }
}
