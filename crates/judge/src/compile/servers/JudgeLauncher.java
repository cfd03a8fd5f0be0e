import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.jar.JarFile;

/**
 * JudgeLauncher MODE CLASSPATH CLASS ARGUMENTS...: runs a program. An empty CLASS is the jar's main class.
 *
 * <p>The mode `sample` writes the stacks of its busy threads to a file again and again, in the form of
 * Python's faulthandler, for judging/hints/stacks.rs. `debug=FILE` gives it that file as System.in.
 */
public final class JudgeLauncher {
    private static final int MOST_FRAMES = 96;

    public static void main(String[] words) throws Throwable {
        String name = words[2];
        if (name.isEmpty()) {
            try (JarFile jar = new JarFile(words[1])) {
                name = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        List<URL> path = new ArrayList<>();
        for (String part : words[1].split(File.pathSeparator)) path.add(new File(part).toURI().toURL());
        ClassLoader loader = new URLClassLoader(path.toArray(new URL[0]));
        Method main = Class.forName(name, false, loader).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        if (words[0].startsWith("debug=")) {
            System.setIn(new BufferedInputStream(new FileInputStream(words[0].substring("debug=".length()))));
        } else if (words[0].equals("sample")) {
            Thread sampler = new Thread(JudgeLauncher::sample);
            sampler.setDaemon(true);
            sampler.start();
        }
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(words, 3, words.length));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    private static void sample() {
        Thread[] threads = new Thread[64];
        try (OutputStream file = new FileOutputStream("judge-profile")) {
            while (true) {
                Thread.sleep(3);
                for (int at = Thread.enumerate(threads); at-- > 0;) {
                    if (threads[at] != Thread.currentThread() && threads[at].getState() == Thread.State.RUNNABLE) {
                        file.write(written(threads[at].getStackTrace()).getBytes(StandardCharsets.UTF_8));
                    }
                }
            }
        } catch (IOException | InterruptedException ended) {
            // The samples so far are the profile.
        }
    }

    private static String written(StackTraceElement[] frames) {
        StringBuilder text = new StringBuilder(frames.length == 0 ? "" : "Stack\n");
        for (int at = 0; at < Math.min(frames.length, MOST_FRAMES); at++) {
            StackTraceElement frame = frames[at];
            boolean isLibrary = frame.getClassName().startsWith("java.") || frame.getClassName().startsWith("kotlin.");
            text.append("  File \"").append(isLibrary ? "" : frame.getFileName()).append("\", line ");
            text.append(Math.max(frame.getLineNumber(), 0)).append(" in ").append(frame.getClassName()).append('\n');
        }
        return text.toString();
    }
}
