import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;

/**
 * Starts Gradle with the init script, for a command that calls Gradle from a script.
 *
 * <p>`gradle` and `gradlew` put GRADLE_OPTS before their own options for Java. This class is named at its end, so Java
 * runs it, and the rest of Java's command line arrives here as arguments.
 */
public class AddInitScript {
    public static void main(String[] given) throws Exception {
        String path = null, main = null;
        int at = 0;
        while (main == null) {
            String word = given[at++];
            if (word.equals("-classpath") || word.equals("-cp")) {
                path = given[at++];
            } else if (word.equals("-jar")) {
                path = given[at++];
                try (JarFile jar = new JarFile(path)) {
                    main = jar.getManifest().getMainAttributes().getValue("Main-Class");
                }
            } else if (word.startsWith("-D")) {
                String[] property = word.substring(2).split("=", 2);
                System.setProperty(property[0], property.length > 1 ? property[1] : "");
            } else if (path != null && !word.startsWith("-")) {
                main = word;
            }
        }

        String hook = System.getProperty("ci-planner.hook");
        List<String> arguments = new ArrayList<>();
        arguments.add("--init-script=" + hook + "/init.gradle");
        arguments.add("-Dci-planner.hook=" + hook);
        arguments.addAll(Arrays.asList(given).subList(at, given.length));

        List<URL> jars = new ArrayList<>();
        for (String jar : path.split(File.pathSeparator)) jars.add(new File(jar).toURI().toURL());
        System.setProperty("java.class.path", path);
        ClassLoader loader = new URLClassLoader(jars.toArray(new URL[0]));
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass(main).getMethod("main", String[].class).invoke(null, (Object) arguments.toArray(new String[0]));
    }
}
