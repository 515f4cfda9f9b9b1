package bddup.agent;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;

/** Tells bddup doctor the roles that classes would have in a run. */
final class Survey {
    /**
     * Reads three lines for each class: its name, the folder that it would be loaded from, and its
     * class file or else its source. Prints a role for each.
     */
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String name; (name = in.readLine()) != null;) {
            URL folder = new File(in.readLine()).toURI().toURL();
            File file = new File(in.readLine());
            byte[] bytes = Files.readAllBytes(file.toPath());
            if (!file.getName().endsWith(".class")) { // a class file spells the names that it uses with slashes
                String source = new String(bytes, StandardCharsets.ISO_8859_1);
                bytes = source.replace('.', '/').getBytes(StandardCharsets.ISO_8859_1);
            }
            Roles.Role role = Roles.define(name, folder, bytes);
            System.out.println("role " + (role == Roles.Role.PRODUCTION && Roles.isApi(name) ? "API" : role.name()));
        }
    }
}
