package bddup.agent;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** In Maven's own JVM, lists the plugins that run. From those bddup tells whether a rerun can do without Maven. */
final class MavenPlugins implements ClassFileTransformer {
    private final String list;
    private final Set<ClassLoader> seen = ConcurrentHashMap.newKeySet();

    MavenPlugins(String list) {
        this.list = list;
    }

    /** Each plugin has a loader, which is named like "ClassRealm[plugin>GROUP:ARTIFACT:VERSION, parent: …]". */
    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        String realm = loader != null && seen.add(loader) ? loader.toString() : "";
        if (realm.startsWith("ClassRealm[plugin>") || realm.startsWith("ClassRealm[extension>")) {
            try (OutputStream out = new FileOutputStream(list, true)) {
                out.write((realm.split(":")[1] + "\n").getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                Stream.problem("the agent cannot list Maven's plugins: " + e);
            }
        }
        return null;
    }
}
