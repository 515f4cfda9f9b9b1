package bddup.maven;

import bddup.program.Run;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;

/** The goals check, baseline and run. Maven sets the fields as plugin.xml says. */
public final class BddupMojo extends AbstractMojo {
    private static final List<String> SKIP_TESTS = Arrays.asList("skipTests", "skipITs", "maven.test.skip");

    private MavenSession session;
    private MojoExecution execution;
    private String args = "";
    private boolean skip;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        boolean bound = execution.getSource() == MojoExecution.Source.LIFECYCLE;
        if (Run.isNested() || skip || bound && SKIP_TESTS.stream().anyMatch(this::isTrue)) {
            getLog().info("bddup is skipped.");
            return;
        }
        File project = declaringProject().getBasedir();
        String arguments = "run".equals(execution.getGoal()) ? args : execution.getGoal() + " " + args;
        if (bound && !isFirst(project + "\n" + arguments)) {
            getLog().info("bddup has run for " + project + " already.");
            return;
        }
        try {
            if (!likeThisBuild().passes(project, new File(localRepository(), ".cache/bddup"), arguments)) {
                throw new MojoFailureException("bddup has found redundant scenarios. Delete those above, "
                    + "or accept them with: mvn bddup:bddup-maven-plugin:" + execution.getVersion() + ":baseline");
            }
        } catch (IOException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    private boolean isTrue(String property) {
        String inPom = session.getCurrentProject().getProperties().getProperty(property);
        return Boolean.parseBoolean(session.getUserProperties().getProperty(property,
            session.getSystemProperties().getProperty(property, inPom)));
    }

    /** A module that inherits the plugin from a folder above is checked as a part of that folder. */
    private MavenProject declaringProject() {
        MavenProject project = session.getCurrentProject();
        for (MavenProject parent = project.getParent(); parent != null; parent = parent.getParent()) {
            if (parent.getBasedir() != null && parent.getPlugin(execution.getPlugin().getKey()) != null
                && project.getBasedir().toPath().startsWith(parent.getBasedir().toPath().normalize())) {
                project = parent;
            }
        }
        return project;
    }

    @SuppressWarnings("unchecked") // only this method uses the key
    private boolean isFirst(String run) {
        return ((Set<String>) session.getPluginContext(execution.getMojoDescriptor().getPluginDescriptor(),
            session.getTopLevelProject()).computeIfAbsent("runs", key -> ConcurrentHashMap.newKeySet())).add(run);
    }

    private String localRepository() {
        return session.getLocalRepository().getBasedir();
    }

    private Run likeThisBuild() {
        MavenExecutionRequest request = session.getRequest();
        Run run = new Run(new File(System.getProperty("maven.home"), "bin/mvn"), ".cmd");
        run.pass("-Dmaven.repo.local=" + localRepository());
        if (request.isOffline()) {
            run.pass("--offline");
        }
        if (request.getPom() != null && !"pom.xml".equals(request.getPom().getName())) {
            run.pass("--file", request.getPom().getName());
        }
        passFile(run, "--settings", request.getUserSettingsFile());
        passFile(run, "--global-settings", request.getGlobalSettingsFile());
        passFile(run, "--toolchains", request.getUserToolchainsFile());
        passFile(run, "--global-toolchains", request.getGlobalToolchainsFile());
        request.getActiveProfiles().forEach(profile -> run.pass("-P" + profile));
        request.getInactiveProfiles().forEach(profile -> run.pass("-P-" + profile));
        session.getUserProperties().stringPropertyNames().stream().sorted()
            .filter(name -> !name.matches("bddup\\..*|maven\\.repo\\.local") && !SKIP_TESTS.contains(name))
            .forEach(name -> run.pass("-D" + name + "=" + session.getUserProperties().getProperty(name)));
        return run;
    }

    private static void passFile(Run run, String option, File file) {
        if (file != null && file.isFile()) {
            run.pass(option, file.getAbsolutePath());
        }
    }
}
