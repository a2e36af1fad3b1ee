package ciplanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;

/**
 * Narrows each execution of Surefire and Failsafe to this job's classes, after Maven has configured it.
 *
 * <p>Their parameters cannot do that: `-Dtest` turns all excludes off, and no parameter tells what the includes match.
 * It serves many versions of Maven and of those plugins, so it calls them by reflection.
 */
public class Extension implements MojoExecutionListener, ProjectExecutionListener {
    private static final String OPTION = "-Dmaven.ext.class.path=";
    /** What src/runners/maven.rs adds to a variable. */
    private static final String ADDED_OPTIONS =
            " ?(-D\\S+\\.enabled=false ){5}(\"" + OPTION + "[^\"]*\"|" + OPTION + "\\S*)";
    private static final String COVERAGE_PLUGINS = "(jacoco|cobertura|scoverage|clover|kover)-maven-plugin";

    /** By project. Maven makes one instance of this class for each of its two roles. */
    private static final Map<Object, Divider> RUNNING = new ConcurrentHashMap<>();

    /** The projects in which Failsafe left classes to other jobs. */
    private final Set<Object> narrowed = ConcurrentHashMap.newKeySet();
    private File folder;
    private boolean isNested;
    private boolean judges;
    private String whole = "";

    public void beforeMojoExecution(MojoExecutionEvent event) throws Exception {
        Object session = call(event, "getSession"), mojo = call(event, "getMojo"), project = call(event, "getProject");
        start(session);
        if (isNested) return;
        if (isCoverageCheck(call(event, "getExecution")) && !whole.isEmpty() && !judges) set(mojo, "skip", true);
        if (isA(mojo, "failsafe.VerifyMojo") && narrowed.contains(project)) set(mojo, "failIfNoTests", false);
        if (isA(mojo, "surefire.AbstractSurefireMojo") && !is(call(mojo, "isSkipExecution"))) {
            divide(session, project, mojo, (String) call(call(event, "getExecution"), "getExecutionId"));
        }
    }

    public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws Exception {
        end(call(event, "getProject"), "passed", true);
    }

    /** Maven does not call this for a goal that fails in the usual ways. It tells only the project's listeners. */
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    public void beforeProjectExecution(ProjectExecutionEvent event) {}

    public void beforeProjectLifecycleExecution(ProjectExecutionEvent event) {}

    public void afterProjectExecutionSuccess(ProjectExecutionEvent event) {}

    public void afterProjectExecutionFailure(ProjectExecutionEvent event) throws Exception {
        Throwable failure = (Throwable) call(event, "getCause");
        while (failure.getCause() != null) failure = failure.getCause();
        boolean isOrderly = failure.getClass().getSimpleName().equals("MojoFailureException");
        end(call(event, "getProject"), "crashed", !isOrderly || ("" + failure).contains("There was a timeout"));
    }

    private static void end(Object project, String fact, boolean holds) throws Exception {
        Divider divider = RUNNING.remove(project);
        if (divider == null) return;
        divider.tell(fact, holds).ask();
        divider.close();
    }

    private synchronized void start(Object session) throws Exception {
        if (folder != null) return;
        folder = new File(Extension.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        isNested = hasHookedAncestor();
        if (isNested) return;
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (option.startsWith(OPTION) && !option.equals(OPTION + System.getProperty("maven.ext.class.path"))) {
                throw new IllegalStateException("ci-planner needs maven.ext.class.path for itself. Remove " + option
                        + ", and name that extension in .mvn/extensions.xml.");
            }
        }
        whole = coverageCheck(session);
        Divider divider = new Divider(folder).tell("whole", whole);
        judges = divider.ask().get(1).equals("judge");
        divider.close();
    }

    /** A Maven that a test or a plugin starts inherits MAVEN_OPTS, and must run as it always does. */
    private boolean hasHookedAncestor() throws Exception {
        if (System.getProperty("java.specification.version").equals("1.8")) return false;
        Class<?> handle = Class.forName("java.lang.ProcessHandle");
        Method id = handle.getMethod("pid"), parent = handle.getMethod("parent");
        Object process = handle.getMethod("current").invoke(null);
        File mark = new File(folder, "maven-" + id.invoke(process));
        while ((process = call(parent.invoke(process), "orElse", (Object) null)) != null) {
            if (new File(folder, "maven-" + id.invoke(process)).exists()) return true;
        }
        mark.createNewFile();
        mark.deleteOnExit();
        return false;
    }

    private static boolean isCoverageCheck(Object execution) throws Exception {
        return ("" + call(execution, "getArtifactId")).matches(COVERAGE_PLUGINS)
                && ("" + call(execution, "getGoal")).matches("check.*|verify");
    }

    /** One module's check may judge what the tests of another covered, so any check makes the whole build one share. */
    private static String coverageCheck(Object session) throws Exception {
        String[] goals = list(call(session, "getGoals")).toArray(new String[0]);
        boolean isNamed = String.join(" ", goals).matches(".*(jacoco|cobertura|coverage|clover|kover).*");
        Object planner = call(call(session, "getContainer"), "lookup", "org.apache.maven.lifecycle.LifecycleExecutor");
        for (Object project : list(call(session, "getProjects"))) {
            boolean mayCheck = isNamed;
            for (Object plugin : list(call(project, "getBuildPlugins"))) {
                if (!("" + call(plugin, "getArtifactId")).matches(COVERAGE_PLUGINS)) continue;
                for (Object execution : list(call(plugin, "getExecutions"))) {
                    mayCheck |= ("" + call(execution, "getGoals")).matches(".*(check|verify).*");
                }
            }
            if (!mayCheck) continue;
            Object own = call(session, "clone");
            call(own, "setCurrentProject", project);
            List<?> plan;
            try {
                plan = list(call(call(planner, "calculateExecutionPlan", own, goals), "getMojoExecutions"));
            } catch (InvocationTargetException unknown) {
                // A plugin that this build makes itself cannot be looked into yet.
                return "a coverage check";
            }
            for (Object execution : plan) {
                if (isCoverageCheck(execution) && !isSkipped(own, execution)) {
                    return "the coverage check of " + call(execution, "getArtifactId");
                }
            }
        }
        return "";
    }

    private static boolean isSkipped(Object session, Object execution) throws Exception {
        Object skip = call(call(execution, "getConfiguration"), "getChild", "skip");
        if (skip == null || call(skip, "getValue") == null) return false;
        Object evaluator = session.getClass().getClassLoader()
                .loadClass("org.apache.maven.plugin.PluginParameterExpressionEvaluator")
                .getConstructor(session.getClass(), execution.getClass()).newInstance(session, execution);
        return "true".equals("" + call(evaluator, "evaluate", call(skip, "getValue")));
    }

    private void divide(Object session, Object project, Object mojo, String id) throws Exception {
        Field filter = field(mojo, "includedExcludedTests");
        if (filter == null) {
            throw new IllegalStateException("ci-planner cannot divide the tests of this version of Surefire or Failsafe."
                    + " Give the plugin a version of 2.19 or later in pom.xml.");
        }
        Object scan = call(mojo, "scanForTestClasses");
        List<?> classes = list(get(scan, field(scan, "classes") == null ? "files" : "classes"));
        boolean isFailsafe = field(mojo, "summaryFile") != null, isChosen = is(call(mojo, "isSpecificTestSpecified"));
        Object reporter = get(mojo, "statelessTestsetReporter");
        boolean reports = !is(get(mojo, "disableXmlReport")) && !(reporter != null && is(get(reporter, "disable")));
        File[] listings = isChosen ? null : (File[]) get(mojo, "suiteXmlFiles");
        int forks = Math.max(1, (Integer) call(mojo, "getEffectiveForkCount"));
        int threads = (Integer) call(call(session, "getRequest"), "getDegreeOfConcurrency");
        Divider divider = new Divider(folder)
                .tell("whole", whole)
                .tell("module", call(project, "getBasedir"))
                .tell("sources", list(call(project, "getTestCompileSourceRoots")).toArray())
                .tell("compiled", call(mojo, "getTestClassesDirectory"))
                .tell("class", classes.toArray())
                .tell("listing", listings == null || listings.length == 0 ? null : listings[0].getAbsoluteFile())
                .tell("label", id.equals("default-test") || id.equals("default") ? null : id)
                .tell("reports", call(mojo, "getReportsDirectory"))
                .tell("suffix", get(mojo, "reportNameSuffix"))
                .tell("summary", get(mojo, "summaryFile"))
                .tell("forks", forks)
                .tell("workers", forks * Math.min(threads, list(call(session, "getProjects")).size()))
                .tell("hidesTime", !reports || !is(get(mojo, "reuseForks")))
                .tell("needsTests", reports && is(get(mojo, "failIfNoTests")))
                .tell("failsFast", (Integer) call(mojo, "getSkipAfterFailureCount") > 0)
                .tell("ignoresFailures", isFailsafe || is(get(mojo, "testFailureIgnore")));
        List<String> answer = divider.ask();
        hideFromForks(mojo);
        if (answer.get(0).equals("none")) {
            divider.close();
            set(mojo, "suiteXmlFiles", new File[0]);
        } else {
            RUNNING.put(project, divider);
        }
        if (answer.get(0).equals("all")) return;

        Set<Object> taken = new HashSet<>();
        Set<String> left = new HashSet<>(answer.subList(2, answer.size()));
        for (Object name : classes) if (!left.contains(name)) taken.add(name);
        filter.set(mojo, only(taken, filter.getType()));
        set(mojo, "failIfNoTests", false);
        set(mojo, "failIfNoSpecifiedTests", false);
        if (isFailsafe) narrowed.add(project);
    }

    /** A list of patterns would do, but Surefire holds each against every class file, which takes minutes for thousands. */
    private Object only(Set<Object> taken, Class<?> filter) throws Exception {
        String name = filter.getName().contains(".api.") ? "ciplanner.OnlyInSurefire3" : "ciplanner.OnlyInSurefire2";
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toURI().toURL()}, null) {
            @Override
            protected Class<?> findClass(String wanted) throws ClassNotFoundException {
                return wanted.equals(filter.getName()) ? filter : super.findClass(wanted);
            }
        };
        Constructor<?> constructor = loader.loadClass(name).getDeclaredConstructor(Set.class);
        constructor.setAccessible(true);
        return constructor.newInstance(taken);
    }

    private static void hideFromForks(Object mojo) throws Exception {
        Map<Object, Object> variables = new HashMap<>();
        for (String name : Arrays.asList("MAVEN_OPTS", "JAVA_TOOL_OPTIONS")) {
            String value = System.getenv(name);
            if (value != null && value.contains(OPTION)) variables.put(name, value.replaceAll(ADDED_OPTIONS, ""));
        }
        Map<?, ?> own = (Map<?, ?>) get(mojo, "environmentVariables");
        if (own != null) variables.putAll(own);
        set(mojo, "environmentVariables", variables);
    }

    private static boolean is(Object value) {
        return Boolean.TRUE.equals(value);
    }

    private static List<?> list(Object value) {
        return (List<?>) value;
    }

    private static boolean isA(Object mojo, String name) {
        for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals("org.apache.maven.plugin." + name)) return true;
        }
        return false;
    }

    private static Object call(Object target, String name, Object... arguments) throws Exception {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals(name) || !accepts(method.getParameterTypes(), arguments)) continue;
                method.setAccessible(true);
                return method.invoke(target, arguments);
            }
        }
        throw new NoSuchMethodException("ci-planner does not know this version of " + target.getClass() + ": " + name);
    }

    private static boolean accepts(Class<?>[] types, Object[] arguments) {
        boolean fits = types.length == arguments.length;
        for (int i = 0; fits && i < types.length; i++) fits = arguments[i] == null || types[i].isInstance(arguments[i]);
        return fits;
    }

    private static Field field(Object target, String name) {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.getName().equals(name)) continue;
                field.setAccessible(true);
                return field;
            }
        }
        return null;
    }

    /** A setting that this version lacks reads as null, and cannot be set. */
    private static Object get(Object target, String name) throws Exception {
        Field field = field(target, name);
        return field == null ? null : field.get(target);
    }

    private static void set(Object target, String name, Object value) throws Exception {
        Field field = field(target, name);
        if (field != null) field.set(target, value);
    }
}

/** A process of divide.cjs, which names the units and writes the record. */
class Divider {
    private final Process process;
    private final BufferedReader answers;
    private final StringBuilder facts = new StringBuilder();

    Divider(File folder) throws IOException {
        String node = new String(Files.readAllBytes(new File(folder, "node-path").toPath()), UTF_8);
        ProcessBuilder builder = new ProcessBuilder(node, new File(folder, "divide.cjs").getPath());
        builder.environment().remove("NODE_OPTIONS");
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    }

    Divider tell(String fact, Object... values) {
        facts.append(fact);
        for (Object value : values) if (value != null) facts.append('\t').append(value);
        facts.append('\n');
        return this;
    }

    List<String> ask() throws IOException {
        process.getOutputStream().write((facts + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        facts.setLength(0);
        List<String> lines = new ArrayList<>();
        for (String line = answers.readLine(); !".".equals(line); line = answers.readLine()) {
            if (line == null) throw new IOException("ci-planner's hook ended without an answer.");
            lines.add(line);
        }
        return lines;
    }

    void close() throws IOException {
        process.getOutputStream().close();
    }
}

class OnlyInSurefire2 extends org.apache.maven.surefire.testset.TestListResolver {
    private final Set<String> taken;

    OnlyInSurefire2(Set<String> taken) {
        super("");
        this.taken = taken;
    }

    public boolean shouldRun(String file, String method) {
        return taken.contains(file.replaceAll("(?i)\\.class$", "").replace('/', '.'));
    }
}

class OnlyInSurefire3 extends org.apache.maven.surefire.api.testset.TestListResolver {
    private final Set<String> taken;

    OnlyInSurefire3(Set<String> taken) {
        super("");
        this.taken = taken;
    }

    public boolean shouldRun(String file, String method) {
        return taken.contains(file.replaceAll("(?i)\\.class$", "").replace('/', '.'));
    }
}
