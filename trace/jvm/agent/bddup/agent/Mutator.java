package bddup.agent;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Gets a class with all its mutants from the program bddup.mutator.Main, whose comment describes the exchange. That
 * runs in a JVM of its own, so pitest never meets the project's libraries. Its answers are kept in files, so that only
 * the first process of a run has to start it.
 */
final class Mutator {
    private static DataInputStream in;
    private static DataOutputStream out;
    /** Set while a program waits for a question. One whose exchange broke off, as on a full stack, is of no use. */
    private static boolean idle;

    /** Takes the name and the file of a class, and the folder or jar that it is from. */
    static byte[] mutate(String name, byte[] bytes, String location, ClassLoader loader) throws IOException {
        File kept = new File(Mutants.FOLDER, Values.digest(location, Values.sum(bytes)) + ".answer");
        byte[] answer = kept.isFile() ? Roles.read(kept.toURI().toURL())
            : keep(kept, ask(name, bytes, location, loader));
        DataInputStream parts = new DataInputStream(new ByteArrayInputStream(answer));
        String warning = parts.readUTF();
        if (!warning.isEmpty()) {
            warn(warning);
        }
        return Arrays.copyOfRange(answer, answer.length - parts.available(), answer.length);
    }

    static void warn(String text) {
        Stream.emit("ev", "warning", "text", text);
    }

    private static byte[] keep(File file, byte[] answer) {
        File draft = new File(file + "." + Long.toHexString(System.nanoTime()));
        try {
            if (draft.createNewFile()) {
                try (OutputStream content = new FileOutputStream(draft)) {
                    content.write(answer);
                }
                draft.renameTo(file);
            }
            return answer;
        } catch (IOException e) {
            return answer; // a confined process cannot write there
        }
    }

    private static synchronized byte[] ask(String name, byte[] bytes, String location, ClassLoader loader)
        throws IOException {
        if (!idle) {
            start();
        }
        idle = false;
        out.writeUTF(name.replace('/', '.'));
        out.writeUTF(location);
        send(bytes);
        for (String wanted; !(wanted = in.readUTF()).isEmpty();) {
            URL file = loader.getResource(wanted);
            send(file == null ? new byte[0] : Roles.read(file));
        }
        byte[] answer = new byte[in.readInt()];
        in.readFully(answer);
        idle = true;
        return answer;
    }

    private static void send(byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
        out.flush();
    }

    private static void start() throws IOException {
        byte[] command = Roles.read(new File(Mutants.FOLDER, "command").toURI().toURL());
        ProcessBuilder builder = new ProcessBuilder(new String(command, StandardCharsets.UTF_8).split("\0"));
        builder.environment().keySet()
            .removeAll(Arrays.asList("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().put("LC_ALL", "C.UTF-8"); // in the C locale, a JVM opens no file with an accent
        Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        in = new DataInputStream(new BufferedInputStream(process.getInputStream()));
        out = new DataOutputStream(process.getOutputStream());
    }
}
